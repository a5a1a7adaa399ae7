import { destroyKeyring } from '@aic/engine/store/destroy-keyring';
import { AicError } from '@aic/plugin-sdk';
import { Flags } from '@oclif/core';
import { CoreCommand } from '../../core-command.ts';
import { confirm } from '../../ui/terminal.ts';

export class KeysReset extends CoreCommand<{ schema_version: 1 }> {
  static override summary = 'Start with new keys after the master key is lost. What was encrypted stays unreadable.';
  static override flags = { yes: Flags.boolean({ description: 'Do not ask first.' }) };

  protected async execute(): Promise<{ schema_version: 1 }> {
    const { flags } = await this.parse(KeysReset);
    if (!flags.yes && !(await confirm('Give up all aliases, saved chats and confidential incidents for good?'))) {
      throw new AicError('keys.not-confirmed', 'The keys were left as they are.', {
        hint: 'Answer yes on a terminal, or add --yes.',
      });
    }
    await destroyKeyring(this.engine);
    await this.engine.audit.tryRecord('keys_reset', {});
    return { schema_version: 1 };
  }

  protected render(): void {
    this.print('The old keys are gone, and new ones will be made when needed. Clear data is as it was.');
  }
}
