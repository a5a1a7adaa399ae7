import type { CommandRecord } from '@aic/plugin-sdk';
import { Flags } from '@oclif/core';
import { findRecord } from '../capture/find-record.ts';
import { noRecordError } from '../capture/no-record.ts';
import { recordLines } from '../capture/show-record.ts';
import { CoreCommand } from '../core-command.ts';
import { lastFailure } from '../explain/last-failure.ts';
import { sessionFlag } from '../flags.ts';
import { styleFor } from '@aic/plugin-sdk/terminal/style';

export class Last extends CoreCommand<CommandRecord> {
  static override summary = "Show this terminal's last command, with its output.";
  static override flags = {
    failed: Flags.boolean({ description: 'The last one that failed.' }),
    record: Flags.string({ description: 'The record whose id starts so.', helpValue: 'PREFIX', exclusive: ['failed'] }),
    // Accepted so that `last` and `history` can be given the same flags.
    limit: Flags.integer({ hidden: true, min: 1 }),
    session: sessionFlag,
  };

  protected async execute(): Promise<CommandRecord> {
    const { flags } = await this.parse(Last);
    const record = flags.failed
      ? await findRecord(this.engine, flags)
      : (await lastFailure(this.engine, flags))?.failure.record;
    if (!record) throw noRecordError(flags.failed ? 'failed command' : 'command');
    return record;
  }

  protected render(record: CommandRecord): void {
    this.print(...recordLines(record, styleFor(process.stdout)));
  }
}
