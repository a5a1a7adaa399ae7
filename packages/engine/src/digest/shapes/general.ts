import type { Shape } from './shape.ts';

/** What programs of every kind have in common: service logs, the system's reasons, and plain words of failure. */
export const GENERAL: readonly Shape[] = [
  ['exception', 'fatal|panic|crit|emerg', /\b(?:level|lvl|severity)"?[=:] ?"?(?:fatal|panic|crit|emerg)/i],
  ['logged', 'err', /\b(?:level|lvl|severity|levelname)"?[=:] ?"?err/i],
  ['logged', '"level":', /"level": ?[56]0\b/],
  [
    'harmless',
    'level|lvl|severity',
    /\b(?:level|lvl|severity|levelname)"?[=:] ?"?(?:info|debug|trace|notice|warn|[1-4]0\b)/i,
  ],
  [
    'harmless',
    'info|debug|trace|warn|notice',
    /^(?:(?!ERROR|FATAL|[Ee]rror)\S{1,40} +){0,4}\[?(?:INFO|DEBUG|TRACE|NOTICE|WARN|WARNING)\b|^\[?(?:info|debug|notice)\b/,
  ],
  ['harmless', ' http/', /"[A-Z]{3,7} \S+ HTTP\/[\d.]+" [1-4]\d\d/],

  [
    'verdict',
    'systemd[|job for',
    /^systemd\[\d+\]: (?:Failed to start|\S+ (?:Failed with result|Main process exited|Start request))|^Job for \S+ failed/,
  ],
  [
    'exception',
    'fatal|emerg|critical|panic',
    /^(?:\S{1,40} +){0,4}(?:\[?(?:FATAL|CRITICAL|PANIC)\b|\[(?:emerg|fatal)\])/,
  ],
  ['error', 'fatal', /^(?:\S{1,100}: )?fatal(?: error)?: /i],
  [
    'error',
    'error',
    /^(?:[^\s:]{1,100}: ?){0,2}(?:error|Error|ERROR)(?: ?\d+(?: \(\w+\))?| from server.*| response from daemon)?[:!] +\S/,
  ],
  ['error', 'error', /^(?:Error|ERROR|error):$/, 'heading'],
  ['error', 'error', /^│ Error: |^error [A-Za-z]|^Error in .* : |^! \w+ Error: /],
  // A script that goes on in the wrong folder fails in ways that look more exact.
  ['diagnostic', ' cd: ', /^\S+: (?:line )?\d+: cd: (?:can't cd to |.*: No such file)/],
  ['error', 'e: ', /^E: \S/],
  ['error', 'conflict|rejected', /^CONFLICT \(|^! \[(?:remote )?rejected\]/],
  [
    'error',
    'not found|syntax error|unbound variable|bad ',
    /: (?:command |file )?not found$|command not found|: [Ss]yntax error|: unbound variable|: [Bb]ad (?:interpreter|substitution)/,
  ],
  [
    'logged',
    'error|severe|err]|crit]',
    /(?<![\w/.=$'"]|-[DW])(?:ERROR|SEVERE)(?![\w/.=,'"-])|\[(?:\w+:)?(?:error|ERR|crit)\]/,
  ],
  ['logged', '.go:|.cc:|.cpp:', /^[EF]\d{4} [\d:.]+ +\d+ \S+\] /],
  [
    'error',
    'no such|denied|not permitted|refused|no space|already in use|timed out|read-only file|a directory|too many open|file exists|not resolve|not known|unreachable|no route|out of memory|cannot allocate|quota exceeded|not empty|format error|resource busy|reset by peer',
    /No such (?:file|device|process|host)|(?:Permission|access) denied|Operation not permitted|Connection (?:refused|timed out|reset by peer)|No space left|already in use|Read-only file system|(?:Is|Not) a directory|Too many open files|: File exists|Could not resolve|service not known|Network is unreachable|No route to host|out of memory|Cannot allocate memory|quota exceeded|Directory not empty|Exec format error|resource busy/i,
  ],
  ['error', 'failed to fetch', /^Failed to fetch \w+:/],
  ['error', 'failed!|unreachable!', /^(?:fatal|failed): \[.*\]: (?:FAILED|UNREACHABLE)!/],
  ['logged', '❌|💥', /^(?:❌|💥)/],
  [
    'verdict',
    'previous error|exiting now|execution halted',
    /due to previous errors?$|: exiting now$|^Execution halted/,
  ],
  ['error', ': line ', /^\S+: line \d+: (?!warning)/],
  ['error', 'i/o timeout|deadline exceeded|x509: ', /i\/o timeout|context deadline exceeded|x509: /],
  // Perl's `die`, which looks no different from its warnings
  [
    'logged',
    ' line ',
    /^(?!Use of |.*\b(?:deprecated|redefined|experimental|only once)\b).* at \S+ line \d+(?:\.$|, near |, <)/,
  ],
  ['error', 'curl: (', /^curl: \(\d+\) /],

  [
    'verdict',
    'exit|returned',
    /\b(?:exit(?:ed)?(?: with)?(?: non-zero| exit| error)? (?:code|status):?|returned non-zero exit status) ?\(?[1-9]/i,
  ],
  [
    'harmless',
    'error|fail',
    /\b(?:0|no|zero|without(?: any)?) (?:errors?|failures?|failed)\b|\b(?:errors?|fail(?:ed|ures?)?)(?:: +|=)(?:0|none|null|false)\b/i,
  ],
  [
    'complaint',
    'error|fail|fatal|exception|abort|crash',
    /(?<![\w/.=@$%'"`:-])(?:error|failed|failure|fatal|exception|abort(?:ed|ing)|crash(?:ed)?)(?![\w/=@('"`-]|\.\w)/i,
  ],
  [
    'complaint',
    "cannot |can't |could not |couldn't |unable to |not found|invalid |unknown |unrecogni|unexpected |missing |denied|not exist|timed out|unsupported|not supported|mismatch|forbidden|unauthorized|expired|illegal |exceeded|not allowed|is not a |rejected|corrupt|must be |must specify|no such |is unknown|is required|undefined |refusing|does not |doesn't |not a valid|not available|not installed|not defined|not set",
    /(?<![\w/.=:-])(?:cannot|can't|could not|couldn't|unable to|not found|invalid|unknown|unrecogni[sz]ed|unexpected|missing|denied|not exist|timed out|unsupported|not supported|mismatch|forbidden|unauthorized|expired|illegal|exceeded|not allowed|is not a|rejected|corrupt(?:ed)?|must be|must specify|no such|is required|undefined|refusing|does not|doesn't|not (?:a valid|available|installed|defined|set))(?![\w/=-]|\.\w)/i,
  ],
];
