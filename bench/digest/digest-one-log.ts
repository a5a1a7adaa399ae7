// Digests one of the logs, named by the argument, and prints its Measurement.
import { Digester } from '@aic/engine/digest/digester';
import { LOGS, type Measurement } from './logs.ts';

const TOTAL_BYTES = 100e6;
const CHUNK_CHARS = 64 * 1024;
const CAUSE = "main.c:1:1: error: unknown type name 'size_type'";

const name = process.argv[2] ?? '';
const piece = LOGS[name];
if (!piece) throw new Error(`There is no log ${name}`);

let microseconds = 0;
function timed<T>(work: () => T): T {
  const started = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(started);
  microseconds += user + system;
  return result;
}

const digester = new Digester();
digester.write(Buffer.from(`${CAUSE}\nmake: *** [main.o] Error 1\n`));
for (let n = 0, written = 0; written < TOTAL_BYTES;) {
  let text = '';
  while (text.length < CHUNK_CHARS) text += piece(n++);
  const chunk = Buffer.from(text);
  written += chunk.length;
  timed(() => digester.write(chunk));
}
const { cause, totalBytes } = timed(() => digester.finish());
if (cause !== CAUSE) throw new Error(`The digest of ${name} blames: ${String(cause)}`);

const measurement: Measurement = {
  megabytesPerSecond: totalBytes / microseconds,
  peakMegabytes: process.resourceUsage().maxRSS / 1024,
};
console.log(JSON.stringify(measurement));
