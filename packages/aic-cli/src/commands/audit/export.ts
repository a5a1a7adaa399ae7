import type { StoredEntry } from '@aic/engine/audit/entry';
import { EntriesCommand, entryFlags } from '../../audit/entries-command.ts';

export class AuditExport extends EntriesCommand {
  static override summary = 'Print the audit log as it is stored: one signed JSON object a line.';
  static override examples = ['aic audit export --since 1d > audit.jsonl'];
  static override flags = entryFlags;

  protected async execute(): Promise<AsyncIterable<StoredEntry>> {
    return this.search((await this.parse(AuditExport)).flags);
  }

  protected override format({ text }: StoredEntry): string {
    return text;
  }
}
