/**
 * `rca status` and `rca note` do not slow down as incidents and evidence pile up: each is timed with 1,000 incidents,
 * and with 10,000 pieces of evidence in one, over its time with one incident. The files are as the Rust tool leaves them.
 */
import { join } from 'node:path';
import { binPath } from '@aic/test-kit/run-program';
import { scratchHome, type ScratchHome } from '@aic/test-kit/scratch-home';
import type { Figure } from './figure.ts';
import { timeCommands, type TimedCommand } from './timing.ts';

const AT = '2026-03-01T09:15:00Z';
const BODY = 'upstream timed out while reading the response header\n'.repeat(10);

function homeWith(incidents: number, evidence: number): ScratchHome {
  const scratch = scratchHome();
  const line = (_: unknown, index: number): string =>
    `${JSON.stringify({ id: `E${index + 1}`, at: AT, kind: 'note', title: 'note', source: 'bench', body: BODY })}\n`;
  for (let index = 0; index < incidents; index++) {
    const id = `20260301-091500-slow-${index}`;
    const meta = { id, title: 'API slow', status: 'open', created_at: AT, updated_at: AT, evidence_count: evidence };
    const folder = join(scratch.paths.data, 'incidents', id);
    scratch.write(join(folder, 'meta.json'), JSON.stringify(meta, null, 2));
    scratch.write(join(folder, 'evidence.jsonl'), Array.from({ length: evidence }, line).join(''));
  }
  return scratch;
}

export function measure(): Promise<Figure[]> {
  const [one, many, long] = [homeWith(1, 1), homeWith(1000, 1), homeWith(1, 10_000)];
  const figures = [['status'], ['status', '--json'], ['note', 'restarted']].flatMap((args) => {
    const run = ({ env }: ScratchHome): TimedCommand => ({
      argv: [process.execPath, binPath('aic'), 'rca', ...args],
      env,
    });
    const times = timeCommands(one, { one: run(one), many: run(many), long: run(long) }, 11);
    const figure = (what: string, milliseconds: number): Figure => ({
      name: `rca ${args.join(' ')}, with ${what}`,
      value: milliseconds / times.one,
      unit: '× one incident',
      atMost: 2,
      detail: `${milliseconds.toFixed(0)} ms, and ${times.one.toFixed(0)} ms with one`,
    });
    return [figure('1,000 incidents', times.many), figure('10,000 pieces of evidence', times.long)];
  });
  return Promise.resolve(figures);
}
