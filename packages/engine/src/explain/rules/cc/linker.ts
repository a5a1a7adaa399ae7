import { dirname, join } from 'node:path';
import type { Failure, PatternRule, RuleAnswer } from '@aic/plugin-sdk';
import { guessFixes } from '../advice/guesses.ts';
import { pathsElsewhere } from '../advice/near-paths.ts';
import { listOf, nearestOrAll } from '../advice/prose.ts';
import { argumentFor, findOption, optionValue } from '../advice/words.ts';
import { BUILDERS, COMPILERS } from './compilers.ts';

const UNDEFINED = /undefined reference to [`']([^']+)'/;
const SOURCE = /\.(?:c|cc|cpp|cxx)$/;
const CXX_RUNTIME = /^(?:std::|__gxx_|__cxa_|operator (?:new|delete)|vtable for __cxx)/;
const MAX_SOURCES = 50;

const LIBRARIES: [symbols: RegExp, option: string][] = [
  [
    /^(?:sqrt|cbrt|pow|exp2?|log(?:2|10)?|a?(?:sin|cos|tan)h?|atan2|floor|ceil|l?round|trunc|fmod|hypot|fm(?:in|ax))[fl]?$/,
    '-lm',
  ],
  [/^(?:pthread|sem)_/, '-pthread'],
  [/^dl(?:open|sym|close|error)$/, '-ldl'],
  [/^(?:(?:de|in)flate\w*|(?:un)?compress(?:2|Bound)?|gz(?:open|read|write|close)|zlibVersion|crc32|adler32)$/, '-lz'],
  [/^crypt(?:_r)?$/, '-lcrypt'],
  [/^(?:SSL|TLS)_/, '-lssl'],
  [/^(?:EVP|BIO|RAND|OPENSSL)_|^(?:SHA(?:1|256|512)|MD5)(?:_|$)/, '-lcrypto'],
  [/^curl_/, '-lcurl'],
  [/^sqlite3_/, '-lsqlite3'],
  [/^(?:initscr|endwin|printw|wrefresh|stdscr)$/, '-lncurses'],
];

export const undefinedReference: PatternRule = {
  id: 'cc.undefined-reference',
  programs: BUILDERS,
  pattern: UNDEFINED,
  explain(_, failure) {
    const { command, replace, search, sh } = failure;
    const symbols = [...new Set(search(UNDEFINED).map(({ first }) => first))];
    const compiler = command && COMPILERS.includes(command.program) ? command : undefined;
    if (
      symbols.some((symbol) => /^std::(?:cout|ios_base)|^__gxx_personality/.test(symbol)) ||
      symbols.every((symbol) => CXX_RUNTIME.test(symbol))
    )
      return withoutCxxRuntime(failure);

    const optionFor = (symbol: string): string | undefined => LIBRARIES.find(([names]) => names.test(symbol))?.[1];
    const sources = compiler ? unlinkedSources(failure) : [];
    const sourceFor = (symbol: string): string | undefined => {
      const defining = sources.filter(({ text }) => defines(text, symbol));
      return defining.length === 1 ? defining[0]?.path : undefined;
    };
    const additions = symbols.map((symbol) => sourceFor(symbol) ?? optionFor(symbol));
    if (additions.includes(undefined))
      return compiler && symbols.join() === 'main'
        ? {
            cause:
              'Undefined reference to `main`: none of the linked files defines it. To compile without linking, add -c.',
            fixes: optionValue(compiler, /^-o$/)?.value.endsWith('.o')
              ? [
                  {
                    command: replace(compiler.name, sh`${compiler.name} -c`),
                    why: 'The output is named as an object file.',
                  },
                ]
              : [],
          }
        : wrongOrder(failure, symbols);

    const needed = [...new Set(additions.filter((addition) => addition !== undefined))];
    const [options, files] = [
      needed.filter((name) => name.startsWith('-')),
      needed.filter((name) => !name.startsWith('-')),
    ];
    const misplaced = options.filter((option) => argumentFor(compiler, option));
    const reason =
      misplaced.length > 0
        ? `${listOf(misplaced)} must come after the files that use it`
        : `the link lacks ${listOf(needed)}`;
    const words = [sh`${compiler}`, sh`${files}`, ...options];
    return {
      cause: `Undefined reference to ${listOf(symbols)}: ${reason}.`,
      fixes: [
        {
          command: words.includes(undefined) ? undefined : replace(compiler, words.filter(Boolean).join(' ')),
          why: `Link with ${needed.join(' ')}.`,
        },
      ],
    };
  },
  examples: {
    fires: [
      {
        command: 'gcc a.c -o a && ./a',
        output: "a.c:(.text+0x1): undefined reference to `sqrt'",
        fix: 'gcc a.c -o a -lm && ./a',
      },
      {
        command: 'gcc a.c',
        output: "a.c:(.text+0x1): undefined reference to `add'",
        files: { 'a.c': 'int add(int);', 'b.c': 'int add(int a)\n{\n}' },
        fix: 'gcc a.c b.c',
      },
      {
        command: 'gcc a.cpp',
        output: "a.cpp:(.text+0x1): undefined reference to `std::cout'",
        programs: ['g++'],
        fix: 'g++ a.cpp',
      },
      {
        command: 'gcc -L. -lq a.c',
        output: "a.c:(.text+0x1): undefined reference to `quux'",
        files: { 'libq.a': '!<arch>\0quux\0' },
        fix: 'gcc -L. -lq a.c -lq',
      },
    ],
    quiet: [{ output: "a.c:(.text+0x1): undefined reference to `sqrt_fast'" }],
  },
};

function withoutCxxRuntime({ command, machine, rename }: Failure): RuleAnswer | undefined {
  const driver = new Map([
    ['gcc', 'g++'],
    ['cc', 'c++'],
    ['clang', 'clang++'],
  ]).get(command?.program ?? '');
  if (driver === undefined) return undefined;
  return {
    cause: `Undefined references to the C++ standard library: ${command?.program ?? ''} does not link it, and ${driver} does.`,
    fixes: [{ command: rename(command?.name, machine.which(driver) && driver), why: `Use ${driver}.` }],
  };
}

/** The source files beside those that were compiled, but for other programs. */
function unlinkedSources({ command, machine }: Failure): { path: string; text: string }[] {
  const linked = (command?.args ?? [])
    .map(({ value }) => join(value))
    .filter((path) => SOURCE.test(path) || path.endsWith('.o'));
  const stem = (path: string): string => path.replace(/\.\w+$/, '');
  return [...new Set([...linked.map(dirname), 'src', 'lib'])]
    .flatMap((folder) => machine.list(folder).map((name) => join(folder, name)))
    .filter((path) => SOURCE.test(path) && !linked.map(stem).includes(stem(path)))
    .slice(0, MAX_SOURCES)
    .map((path) => ({ path, text: machine.read(path) ?? '' }))
    .filter(({ text }) => !defines(text, 'main'));
}

function defines(source: string, symbol: string): boolean {
  const name = /^[\w:]+/.exec(symbol)?.[0];
  return (
    name !== undefined &&
    new RegExp(
      `^(?!static)(?:\\w[^\\n;=(]{0,80}[ *&])?${name} ?\\([^;{)]{0,400}\\)\\s{0,20}(?:const\\s{0,9})?\\{`,
      'm',
    ).test(source)
  );
}

function wrongOrder({ command, machine, replace, sh }: Failure, symbols: string[]): RuleAnswer | undefined {
  const lastSource = command?.args.findLast(({ value }) => SOURCE.test(value) || value.endsWith('.o'));
  const folder = findOption(command, /^-L./)?.value.slice(2) ?? '.';
  const library = command?.args.find(({ value, start }) => {
    const file = value.startsWith('-l') ? join(folder, `lib${value.slice(2)}.a`) : value;
    const archive = start < (lastSource?.start ?? 0) && file.endsWith('.a') ? machine.read(file) : undefined;
    return symbols.every((symbol) => archive?.includes(`${symbol}\0`));
  });
  if (!library) return undefined;
  return {
    cause: `Undefined reference to ${listOf(symbols)}: \`${library.value}\` must come after the files that use it.`,
    fixes: [{ command: replace(command, sh`${command} ${library}`), why: 'Name the library last.' }],
  };
}

export const missingLibrary: PatternRule = {
  id: 'cc.missing-library',
  programs: BUILDERS,
  pattern: /ld(?:\.\w+)?: (?:error: )?(?:cannot find|unable to find library|library not found for) -l([\w+.-]+)/,
  explain({ first: name }, failure) {
    const { command, local, machine, nearest, replace, sh } = failure;
    if (!local) return undefined;
    const word = argumentFor(command, `-l${name}`);
    const cause = `The linker cannot find the library for -l${name}`;
    const [path] = [`lib${name}.a`, `lib${name}.so`].flatMap((file) =>
      machine.stat(file) ? [file] : pathsElsewhere(machine, file),
    );
    if (path !== undefined)
      return {
        cause: `${cause}: it is \`${path}\`, in a folder that no -L names.`,
        fixes: [{ command: replace(word, sh`-L${dirname(path)} ${word}`), why: 'Name its folder.' }],
      };

    const folders = [
      '/usr/lib64',
      ...machine
        .list('/usr/lib')
        .filter((folder) => folder.includes('-linux-'))
        .map((folder) => `/usr/lib/${folder}`),
    ];
    const files = folders.flatMap((folder) => machine.list(folder));
    if (files.some((file) => file.startsWith(`lib${name}.so.`)))
      return { cause: `${cause}: only its runtime is installed, without its development package.` };
    const names = files.flatMap((file) => /^lib(.+)\.(?:so|a)$/.exec(file)?.[1] ?? []);
    const meant = name === 'math' ? 'm' : name.replace(/^lib/, '');
    const near = (names.includes(meant) ? [meant] : name.length > 4 ? nearest(name, names) : [])
      .filter((other) => other !== name)
      .map((other) => `-l${other}`);
    return near.length > 0
      ? { cause: `${cause}.${nearestOrAll(near)}`, fixes: guessFixes(failure, word, near) }
      : undefined;
  },
  examples: {
    fires: [
      {
        command: 'gcc a.c -lq',
        output: '/usr/bin/ld: cannot find -lq: No such file or directory',
        files: { 'lib/libq.a': '' },
        fix: 'gcc a.c -Llib -lq',
      },
    ],
    quiet: [{ files: {} }],
  },
};
