import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Context } from '../../config/context.ts';
import { systemReason } from '../../config/system-error.ts';
import { appendJsonLines, readJsonLines } from '../../store/json-lines.ts';
import { objectOf } from '../json-values.ts';

/** One request, as a line of `usage/YYYY-MM.jsonl` in the state folder. */
export interface UsageEntry {
  ts: string;
  provider: string;
  model: string;
  feature: string;
  input_tokens: number;
  output_tokens: number;
  estimated: boolean;
  cost_usd: number | null;
}

/** A ledger that cannot be written is a warning: aic is needed most when the disk is full. */
export async function recordUsage({ paths, warn }: Context, entry: UsageEntry): Promise<void> {
  const file = join(paths.state, 'usage', monthFile(new Date(entry.ts)));
  try {
    await appendJsonLines(file, [entry]);
  } catch (error) {
    warn(`This request's usage could not be written to ${file}: ${systemReason(error)}`);
  }
}

export function readUsage({ paths, warn }: Context, since: Date): UsageEntry[] {
  const folder = join(paths.state, 'usage');
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => name.endsWith('.jsonl') && name >= monthFile(since))
    .sort()
    .flatMap((name) => readJsonLines(join(folder, name), warn))
    .filter(isEntry)
    .filter(({ ts }) => new Date(ts) >= since);
}

function monthFile(time: Date): string {
  return `${time.toISOString().slice(0, 7)}.jsonl`;
}

function isEntry(line: unknown): line is UsageEntry {
  const { ts, provider, feature, input_tokens, output_tokens } = objectOf(line);
  return (
    [ts, provider, feature].every((value) => typeof value === 'string') &&
    [input_tokens, output_tokens].every((value) => typeof value === 'number')
  );
}
