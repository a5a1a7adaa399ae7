// npm run bench [-- NAME…]
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import type { Benchmark, Figure } from './figure.ts';

const SUFFIX = '.bench.ts';

function report({ name, value, unit, atMost, atLeast, detail }: Figure): void {
  const met = value <= (atMost ?? Infinity) && value >= (atLeast ?? -Infinity);
  const bound = atMost === undefined ? (atLeast === undefined ? '' : `at least ${atLeast}`) : `at most ${atMost}`;
  const notes = [bound, detail].filter(Boolean).join('; ');
  console.log(
    `  ${met ? 'ok  ' : 'MISS'} ${name}: ${Number(value.toPrecision(3))} ${unit}${notes ? ` (${notes})` : ''}`,
  );
  if (!met) process.exitCode = 1;
}

const known = readdirSync(new URL('.', import.meta.url))
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : known;

console.log(
  `Node ${process.version}, ${process.platform} ${process.arch}, ${cpus().length} × ${cpus()[0]?.model ?? ''}`,
);
for (const name of chosen) {
  if (!known.includes(name)) throw new Error(`There is no benchmark ${name}. There are: ${known.join(', ')}`);
  console.log(name);
  const benchmark = (await import(`./${name}${SUFFIX}`)) as Benchmark;
  (await benchmark.measure()).forEach(report);
}
