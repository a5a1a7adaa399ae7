import type { StoredEntry } from '@aic/engine/audit/entry';
import { Args } from '@oclif/core';
import { EntriesCommand, entryFlags } from '../../audit/entries-command.ts';

export class AuditSearch extends EntriesCommand {
  static override summary = 'Find entries in the audit log.';
  static override examples = ['aic audit search --kind run_command_blocked --since 7d', 'aic audit search nginx'];
  static override args = { text: Args.string({ description: 'The same as --grep.', ignoreStdin: true }) };
  static override flags = entryFlags;

  protected async execute(): Promise<AsyncIterable<StoredEntry>> {
    const { args, flags } = await this.parse(AuditSearch);
    return this.search({ ...flags, grep: flags.grep ?? args.text });
  }
}
