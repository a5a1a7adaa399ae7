/**
 * Appending to the audit log takes constant time: the median of 100 appends to a chain of 100,000 entries, over that
 * of 100 appends to a new chain. They take turns, and each includes its flush to disk.
 */
import { ChainWriter } from '@aic/engine/audit/chain-writer';
import type { AuditEvent } from '@aic/engine/audit/entry';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import type { Figure } from './figure.ts';
import { median } from './timing.ts';

const LONG_CHAIN = 100_000;
const ROUNDS = 100;

export async function measure(): Promise<Figure[]> {
  const event: AuditEvent = { ts: new Date().toISOString(), kind: 'run_command_auto', data: { command: 'df -h' } };
  const [long, short] = [new ChainWriter(scratchEngine()), new ChainWriter(scratchEngine())];
  await long.append(Array<AuditEvent>(LONG_CHAIN).fill(event));
  const timeAppend = async (writer: ChainWriter): Promise<number> => {
    const started = performance.now();
    await writer.append([event]);
    return performance.now() - started;
  };

  const [longTimes, shortTimes]: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    longTimes.push(await timeAppend(long));
    shortTimes.push(await timeAppend(short));
  }
  const [longMs, shortMs] = [median(longTimes), median(shortTimes)];
  const detail = `${longMs.toFixed(2)} ms, and ${shortMs.toFixed(2)} ms to a new log`;
  return [
    { name: 'audit append after 100,000 entries', value: longMs / shortMs, unit: '× a new log', atMost: 1.5, detail },
  ];
}
