import type { StoredEntry } from '@aic/engine/audit/entry';
import { EntriesCommand, entryFlags } from '../../audit/entries-command.ts';

const DEFAULT_LIMIT = 20;

export class AuditTail extends EntriesCommand {
  static override summary = `Show the newest entries of the audit log: ${DEFAULT_LIMIT}, unless -n is given.`;
  static override flags = entryFlags;

  protected async execute(): Promise<AsyncIterable<StoredEntry>> {
    const { flags } = await this.parse(AuditTail);
    return this.search({ ...flags, limit: flags.limit ?? DEFAULT_LIMIT });
  }
}
