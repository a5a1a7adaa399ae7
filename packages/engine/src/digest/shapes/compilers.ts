import type { Shape } from './shape.ts';

/** Compilers, linkers and linters. */
export const COMPILERS: readonly Shape[] = [
  ['verdict', 'error', /^\S+: (?:fatal )?error: (?:ld returned|linker command failed|\S+ returned \d+ exit)/],
  [
    'verdict',
    'error',
    /^(?:Found )?[1-9]\d* (?:warnings? and \d+ )?errors?(?: generated| found| in .*|, \d+ warnings?)?\.?$/,
  ],
  ['verdict', 'problem|error(s)', /^✖ \d+ problems? \([1-9]|^[1-9]\d* Error\(s\)/],

  // file:line:column: error, and its spellings in MSVC, tsc, javac, Maven, Kotlin and sbt
  [
    'diagnostic',
    'error',
    /^(?:[A-Z]:)?[^:]{1,400}:\d+(?::\d+)?(?::| -) (?:fatal |internal compiler |syntax )?error\b/i,
  ],
  [
    'diagnostic',
    'error',
    /^[^(]{1,400}\(\d+(?:,\d+)*\) ?: (?:fatal )?error\b|\berror (?:TS|CS|LNK|MSB|NU|NETSDK)\d+ ?:/,
  ],
  ['diagnostic', '[error]', /^\[(?:ERROR|error)\] (?:[A-Z]:)?[^\s:]+\.(?:java|kt|scala|groovy):\[?\d/],
  [
    'diagnostic',
    'fehler|erreur|ошибка|错误|エラー|오류',
    /^[^\s:]+:\d+(?::\d+)?: ?(?:\S+ )?(?:Fehler|erreur|ошибка|错误|エラー|오류)/,
  ],
  ['diagnostic', 'e: ', /^e: \S+\.kts?:/],
  ['diagnostic', 'error[', /^error\[[\w-]+\]: /],
  ['diagnostic', '.go:', /^(?:vet: )?\S+\.go:\d+:\d+: /],
  [
    'diagnostic',
    'error',
    /^(?:\S*[/-])?(?:gcc|g\+\+|cc|c\+\+|clang(?:\+\+)?|cc1\w*|gfortran|lto1|nvcc)(?:-\d+)?: (?:fatal |internal compiler )?error: /,
  ],
  ['diagnostic', 'error', /^(?:Fatal )?Error: .* at \(1\)/],

  [
    'diagnostic',
    'undefined ref|multiple def|relocation ',
    /undefined reference to |multiple definition of |relocation \S+ against/,
  ],
  [
    'diagnostic',
    'ld: |bfd: |ld.',
    /^(?:= note: )?\S*\b(?:ld|lld|ld\.\w+): (?:error: |cannot |library .*not found|symbol\(s\) not|unrecognized|final link)/,
  ],
  ['diagnostic', 'undefined symbols', /^Undefined symbols for architecture/, 'heading'],

  ['diagnostic', ' error ', /^\d+:\d+ +error +\S/],
  ['diagnostic', '.py:|.pyi:', /^\S+\.pyi?:\d+:\d+: [A-Z]{1,4}\d{3,4}\b/],
  ['diagnostic', '.rb:', /^\S+\.rb:\d+:\d+: [CEFW]: /],
  ['diagnostic', '(error)', /^\^-*\^? SC\d+ \(error\)/],
  ['diagnostic', 'module not found|[error]', /^(?:\S+ )?Module not found: |^[✘X] \[ERROR\] /],
  ['diagnostic', 'type error|failed to resolve import', /^Type error: |[Ff]ailed to resolve import "/],
  ['error', 'error in ', /^ERROR in \S+(?: [\d:-]+)?$/, 'heading'],
  ['error', 'would reformat|diff in', /^[Ww]ould reformat|^Diff in \S+/],
  ['error', '...failed', /\.{3}Failed$/],
];
