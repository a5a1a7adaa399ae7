import { migrateKeys, type MovedSecret } from '@aic/engine/audit/migrate-keys';
import { CoreCommand } from '../core-command.ts';
import { withProgress } from '@aic/plugin-sdk/terminal/progress';
import { formatTable } from '@aic/plugin-sdk/terminal/table';

export class MigrateKeys extends CoreCommand<MovedSecret[]> {
  static override summary = 'Move the secrets that are written in the config into the OS keychain.';
  static override description =
    'A secret leaves the config only after it has been read back from the keychain. With AIC_AUDIT_KEYCHAIN=1 the audit key moves too.';

  protected async execute(): Promise<MovedSecret[]> {
    await this.parse(MigrateKeys);
    return withProgress('Asking the keychain', migrateKeys(this.engine));
  }

  protected render(moved: MovedSecret[]): void {
    if (moved.length === 0) this.print('The config holds no plaintext secrets.');
    else this.print(...formatTable(moved.map(({ setting, account }) => [setting, `moved to keychain:${account}`])));
  }

  protected override toDocument(moved: MovedSecret[]): unknown {
    return { schema_version: 1, moved };
  }
}
