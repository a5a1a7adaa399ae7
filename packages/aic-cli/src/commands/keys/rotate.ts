import { rotateKeys, type Rotation } from '@aic/engine/store/rotate-keys';
import { withProgress } from '@aic/plugin-sdk/terminal/progress';
import { Flags } from '@oclif/core';
import { CoreCommand } from '../../core-command.ts';

export class KeysRotate extends CoreCommand<Rotation> {
  static override summary = 'Replace the master key that protects aliases, saved chats and confidential incidents.';
  static override description = 'It is safe to interrupt, and other aic processes may keep running.';
  static override flags = {
    store: Flags.option({
      description: 'Where to keep the new key. Default: where the old one is.',
      options: ['file', 'keychain'] as const,
    })(),
  };

  protected async execute(): Promise<Rotation> {
    const { flags } = await this.parse(KeysRotate);
    const rotation = await withProgress('Rotating', rotateKeys(this.engine, flags.store));
    await this.engine.audit.tryRecord('keys_rotated', { store: rotation.store, keys: rotation.keys });
    return rotation;
  }

  protected render({ place, keys }: Rotation): void {
    this.print(`The new master key is in ${place}, and wraps ${keys} keys. Back it up in place of the old one.`);
  }

  protected override toDocument(rotation: Rotation): unknown {
    return { schema_version: 1, ...rotation };
  }
}
