import { resetLog } from '@aic/engine/audit/reset-log';
import { AicError } from '@aic/plugin-sdk';
import { Flags } from '@oclif/core';
import { CoreCommand } from '../../core-command.ts';
import { confirm } from '../../ui/terminal.ts';

interface Reset {
  schema_version: 1;
  archive: string;
}

export class AuditReset extends CoreCommand<Reset> {
  static override summary = 'Set the audit log aside and start a new chain, after a break or a lost key.';
  static override flags = { yes: Flags.boolean({ description: 'Do not ask first.' }) };

  protected async execute(): Promise<Reset> {
    const { flags } = await this.parse(AuditReset);
    const { engine } = this;
    if (!flags.yes && !(await confirm('Set the audit log aside and start a new chain?'))) {
      throw new AicError('audit.not-confirmed', 'The audit log was left as it is.', {
        hint: 'Answer yes on a terminal, or add --yes.',
      });
    }
    return { schema_version: 1, archive: await resetLog(engine) };
  }

  protected render({ archive }: Reset): void {
    this.print(`A new chain has started. The old one is in ${archive}.`);
  }
}
