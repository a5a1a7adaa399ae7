export interface Measurement {
  megabytesPerSecond: number;
  peakMegabytes: number;
}

const STAMP = '2026-03-01T09:15:00.1234567Z';

/** Letters that differ for each number, so that no folding of digits makes two lines alike. */
function word(n: number): string {
  return n.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'.charAt(Number(digit)));
}

function buildLine(n: number): string {
  if (n % 50 === 0) return `src/${word(n)}.c:${n % 900}:5: warning: unused variable 'error' [-Wunused-variable]`;
  if (n % 50 === 1) return `  ${n % 900} |     int error = 0;`;
  if (n % 3 === 0) return `gcc -O2 -g -Wall -Werror=format-security -Iinclude -c src/${word(n)}.c -o obj/${word(n)}.o`;
  return `\x1b[32m[${n % 100}%] Building C object src/CMakeFiles/app.dir/${word(n)}.c.o\x1b[0m`;
}

function serviceLine(n: number): string {
  const [level, msg] = n % 20 === 0 ? ['error', 'upstream timed out'] : ['info', 'request served'];
  return JSON.stringify({ time: STAMP, level, msg, path: `/api/${word(n)}`, ms: n % 300 });
}

/** Each gives the nth piece of its log. */
export const LOGS: Record<string, (n: number) => string> = {
  'CI build log': (n) => `${STAMP} ${buildLine(n)}\n`,
  'JSON service log': (n) => `${serviceLine(n)}\n`,
  'passing tests that log errors': (n) => `ERROR could not load ${word(n)}: connection refused\nok ${n} - ${word(n)}\n`,
  'distinct compiler errors': (n) => `src/${word(n)}.c:${n % 900}:5: error: '${word(n * 7)}' undeclared\n`,
  'distinct complaints': (n) => `worker ${word(n)} failed with an unknown error, cannot go on\n`,
  'empty lines': () => '\n'.repeat(1000),
  'one-letter lines': () => 'y\n'.repeat(500),
  'one line': (n) => `${word(n)} error `,
  'one token': () => 'a'.repeat(1000),
  'one progress bar': (n) => `\r\x1b[K${n % 100}% [=====>    ]`,
};
