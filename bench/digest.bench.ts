// Each log is 100 MB, made in 64 KB chunks and written to a Digester in a process of its own, so that one log's garbage
// and compiled code do not help or harm the next. The rate is bytes over that process's CPU time inside the digester,
// and the memory is the process's peak resident size, the TypeScript loader included.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { Figure } from './figure.ts';
import { LOGS, type Measurement } from './digest/logs.ts';

const RUNNER = fileURLToPath(new URL('digest/digest-one-log.ts', import.meta.url));

export function measure(): Promise<Figure[]> {
  const runs = Object.keys(LOGS).map((name) => {
    const printed = execFileSync(process.execPath, ['--import', 'tsx', RUNNER, name], { encoding: 'utf8' });
    return { name, ...(JSON.parse(printed) as Measurement) };
  });
  const hungriest = runs.reduce((a, b) => (b.peakMegabytes > a.peakMegabytes ? b : a));
  return Promise.resolve([
    ...runs.map(({ name, megabytesPerSecond }) => ({ name, value: megabytesPerSecond, unit: 'MB/s', atLeast: 20 })),
    { name: 'peak memory on 100 MB', value: hungriest.peakMegabytes, unit: 'MB', atMost: 200, detail: hungriest.name },
  ]);
}
