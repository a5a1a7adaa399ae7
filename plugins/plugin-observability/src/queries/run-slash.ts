import type { SlashContext } from '@aic/plugin-sdk';
import type { BackendType } from '../backends/backend.ts';
import { ask } from './ask.ts';
import { logsFlags, metricsFlags } from './flags.ts';
import { forPeople } from './for-people.ts';
import { keep, keptNotice } from './keep.ts';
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
  const { incident } = typed;
  if (typed.keep === true || incident !== undefined) {
    remarks.push(keptNotice(await keep(host, answer, { source: `/${name}`, incident, chat })));
  }
  return [...rows, ...remarks].join('\n');
}
