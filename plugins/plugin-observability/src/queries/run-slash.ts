import type { SlashContext } from '@aic/plugin-sdk';
import type { BackendType } from '../backends/backend.ts';
import { ask } from './ask.ts';
import { logsFlags, metricsFlags } from './flags.ts';
import { forPeople } from './for-people.ts';
import { keepIfAsked, keepingRemarks } from './keep.ts';
import { parseSlashLine } from './slash-line.ts';

export async function runSlash(
  name: 'metrics' | 'logs',
  types: readonly BackendType[],
  line: string,
  { host, chat, signal }: SlashContext,
): Promise<string> {
  const typed = await parseSlashLine(line, name === 'metrics' ? metricsFlags : logsFlags);
  const answer = await ask(host, types, typed, signal);
  const { rows, remarks } = forPeople(host, answer, typed);
  const kept = await keepIfAsked(host, answer, { ...typed, source: `/${name}`, chat });
  return [...rows, ...remarks, ...keepingRemarks(kept)].join('\n');
}
