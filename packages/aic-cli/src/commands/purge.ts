import { parseTime } from '@aic/engine/config/durations';
import { planPurge } from '@aic/engine/host/purge/plan-purge';
import { runPurge } from '@aic/engine/host/purge/run-purge';
import { AicError, type PurgeScope } from '@aic/plugin-sdk';
import { withProgress } from '@aic/plugin-sdk/terminal/progress';
import { Flags } from '@oclif/core';
import { CoreCommand } from '../core-command.ts';
import { notice } from '../ui/notices.ts';
import { confirm } from '../ui/terminal.ts';

interface Purged {
  schema_version: 1;
  removed: string[];
}

export class Purge extends CoreCommand<Purged> {
  static override summary = 'Remove stored data for good, with its aliases and keys.';
  static override description = 'The config and the audit log stay, and the audit log records the purge.';
  static override examples = [
    '<%= config.bin %> purge --older-than 90d',
    '<%= config.bin %> purge --incident 20260301-0915 --yes',
  ];
  static override flags = {
    'older-than': Flags.string({
      description: 'All that was last changed before this: 90d, or a time.',
      helpValue: 'AGE',
    }),
    incident: Flags.string({ description: 'One incident, by the start of its id.', helpValue: 'ID' }),
    chat: Flags.string({ description: 'One saved chat, by the start of its id.', helpValue: 'ID' }),
    all: Flags.boolean({ description: 'Everything, and the master key too.' }),
    yes: Flags.boolean({ description: 'Do not ask first.' }),
  };

  protected async execute(): Promise<Purged> {
    const { flags } = await this.parse(Purge);
    const scope = scopeOf(flags);
    const items = await withProgress('Looking', planPurge(this.engine, scope));
    const removed = items.map(({ description }) => description);
    if (items.length > 0 && !flags.yes) {
      notice(['This would remove:', ...removed].join('\n  '));
      if (!(await confirm('Remove it for good?'))) {
        throw new AicError('purge.not-confirmed', 'Nothing was removed.', {
          hint: 'Answer yes on a terminal, or add --yes.',
        });
      }
    }
    await withProgress('Removing', runPurge(this.engine, scope, items));
    return { schema_version: 1, removed };
  }

  protected render({ removed }: Purged): void {
    this.print(removed.length > 0 ? ['Removed:', ...removed].join('\n  ') : 'There is nothing to remove.');
  }
}

function scopeOf(flags: { 'older-than'?: string; incident?: string; chat?: string; all: boolean }): PurgeScope {
  const { 'older-than': age, incident, chat, all } = flags;
  const scopes: PurgeScope[] = [];
  if (all) scopes.push({ kind: 'all' });
  if (age !== undefined) scopes.push({ kind: 'older-than', before: pastTime(age) });
  if (incident !== undefined) scopes.push({ kind: 'incident', id: incident });
  if (chat !== undefined) scopes.push({ kind: 'chat', id: chat });
  const [scope] = scopes;
  // An empty id, as from a variable that is not set, is the start of every id.
  if (scope && scopes.length === 1 && incident !== '' && chat !== '') return scope;
  throw usageError('Say what to purge, with exactly one of --older-than AGE, --incident ID, --chat ID and --all.');
}

function pastTime(typed: string): Date {
  // Durations are in seconds unless they say otherwise, and nobody means that here.
  if (/^\s*[1-9]\d*\s*$/.test(typed)) throw usageError(`--older-than ${typed} needs a unit, as in ${typed}d.`);
  // A duration may reach back further than a date can.
  const time = parseTime(typed).getTime() || 0;
  if (time > Date.now()) throw usageError(`--older-than ${typed} is in the future.`);
  return new Date(time);
}

function usageError(message: string): AicError {
  return new AicError('usage', message, { hint: 'For example: aic purge --older-than 90d', exitCode: 2 });
}
