import { runsAic } from '@aic/daemons/session/record/own-command';
import type { Services } from '@aic/engine/registry/services';
import { AicError, type CommandRecord } from '@aic/plugin-sdk';
import { chooseSource } from './choose-source.ts';

export interface RecordChoice {
  /** A session's id, instead of this terminal. */
  session?: string | undefined;
  /** A record's id or the start of one, instead of the last. It throws unless exactly one record has it. */
  record?: string | undefined;
  /** Only a command that failed. */
  failed?: boolean | undefined;
}

/** This terminal's last command that is not aic itself. */
export async function findRecord(services: Services, choice: RecordChoice = {}): Promise<CommandRecord | undefined> {
  const source = await chooseSource(services, choice.session);
  if (choice.record !== undefined) {
    const named = recordNamed((await source?.list()) ?? [], choice.record);
    return source?.withOutput(named);
  }
  const newest = await source?.newest();
  if (!source || !newest || isWanted(newest, choice)) return newest;
  const earlier = (await source.list()).findLast((record) => isWanted(record, choice));
  return earlier && source.withOutput(earlier);
}

/** This terminal's finished commands, oldest first, aic's own included. Their output may be left out. */
export async function recentRecords(services: Services, { session }: RecordChoice = {}): Promise<CommandRecord[]> {
  return (await (await chooseSource(services, session))?.list()) ?? [];
}

/** The last `limit` commands that are not aic itself, oldest first. Undefined if this terminal is not captured. */
export async function listRecords(
  services: Services,
  choice: Omit<RecordChoice, 'record'> & { limit: number; output: boolean },
): Promise<CommandRecord[] | undefined> {
  const source = await chooseSource(services, choice.session);
  if (!source) return undefined;
  const records = (await source.list()).filter((record) => isWanted(record, choice)).slice(-choice.limit);
  return choice.output ? Promise.all(records.map((record) => source.withOutput(record))) : records;
}

function isWanted({ command, exit_code }: CommandRecord, { failed }: RecordChoice): boolean {
  return !runsAic(command) && !(failed && exit_code === 0);
}

function recordNamed(records: readonly CommandRecord[], prefix: string): CommandRecord {
  const matches = records.filter(({ id }) => id.startsWith(prefix.toLowerCase()));
  const [match] = matches;
  if (!match) {
    throw new AicError('record.not-found', `No record's id starts with ${prefix}.`, {
      hint: 'Run `aic history` to list them.',
    });
  }
  if (matches.every(({ id }) => id === match.id)) return match;
  throw new AicError('record.ambiguous', `${matches.length} records' ids start with ${prefix}.`, {
    hint: 'Give more of the id; `aic history` lists them.',
    exitCode: 2,
  });
}
