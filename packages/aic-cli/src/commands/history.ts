import type { CommandRecord } from '@aic/plugin-sdk';
import { Flags } from '@oclif/core';
import { listRecords } from '../capture/find-record.ts';
import { CAPTURE_HINT } from '../capture/no-record.ts';
import { historyLines } from '../capture/show-record.ts';
import { CoreCommand } from '../core-command.ts';
import { sessionFlag } from '../flags.ts';
import { notice } from '../ui/notices.ts';

export class History extends CoreCommand<CommandRecord[]> {
  static override summary = "List this terminal's recent commands, oldest first.";
  static override examples = ['aic history --failed', 'aic --record 9f2c4e01'];
  static override flags = {
    limit: Flags.integer({ char: 'n', description: 'Only the newest N.', helpValue: 'N', min: 1, default: 20 }),
    failed: Flags.boolean({ description: 'Only those that failed.' }),
    session: sessionFlag,
  };

  protected async execute(): Promise<CommandRecord[]> {
    const { flags } = await this.parse(History);
    const records = await listRecords(this.engine, { ...flags, output: this.jsonEnabled() });
    if (!records) notice(`This terminal has no records. ${CAPTURE_HINT}`);
    else if (records.length === 0) notice('No commands to show yet.');
    return records ?? [];
  }

  protected render(records: CommandRecord[]): void {
    if (records.length > 0) this.print(...historyLines(records));
  }
}
