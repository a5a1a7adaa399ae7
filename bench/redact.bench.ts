// `aic redact` as a whole process, start-up included, on 100 MB of each kind of log. The median of 3 runs.
import { binPath } from '@aic/test-kit/run-program';
import { scratchHome } from '@aic/test-kit/scratch-home';
import type { Figure } from './figure.ts';
import { timeCommands } from './timing.ts';

const MEGABYTES = 100;

const time = (n: number): string => new Date(1_772_356_500_000 + n * 137).toISOString();
const address = (n: number): string => `10.${n % 7}.${(n * 31) % 200}.${(n * 17) % 250}`;

const LOGS: Record<string, (n: number) => string> = {
  'a build log': (n) =>
    `${time(n)} [${n}/90000] gcc -O2 -Wall -Iinclude -c src/module_${n}/parser.c -o build/parser_${n}.o`,
  'an access log, with an address on every line': (n) =>
    `${address(n)} - - [${time(n)}] "GET /api/v1/orders/${n}?page=2 HTTP/1.1" 200 ${n % 9000} "-" "Mozilla/5.0 (X11; Linux x86_64)"`,
  'a service log, with a secret or an email on every fifth line': (n) =>
    `{"time":"${time(n)}","level":"info","msg":"request done","ms":${n % 900}${[`,"password":"p${n}x"`, `,"user":"u${n % 999}@example.com"`][n % 10] ?? ''}}`,
};

export function measure(): Promise<Figure[]> {
  const home = scratchHome();
  return Promise.resolve(
    Object.entries(LOGS).map(([name, line]) => {
      const sample = Array.from({ length: 50_000 }, (_, n) => `${line(n)}\n`).join('');
      home.write('log', Buffer.alloc(MEGABYTES * 1e6, sample));
      const { redact } = timeCommands(
        home,
        { redact: { argv: ['sh', '-c', '"$0" "$1" redact <log >/dev/null', process.execPath, binPath('aic')] } },
        3,
      );
      return { name, value: MEGABYTES / (redact / 1000), unit: 'MB/s', atLeast: 20 };
    }),
  );
}
