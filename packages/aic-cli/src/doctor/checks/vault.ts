import type { Context } from '@aic/engine/config/context';
import { Keyring } from '@aic/engine/store/keyring';
import { masterKeyFile, masterKeyPlace } from '@aic/engine/store/master-key';
import type { DoctorCheck } from '@aic/plugin-sdk';

export function vaultCheck(context: Context): DoctorCheck {
  return {
    id: 'vault',
    name: 'Vault',
    run() {
      // Opening throws if the master key is lost.
      const file = new Keyring(context).openIfPresent()?.file;
      if (!file)
        return { status: 'pass', detail: `The master key will be in the file ${masterKeyFile(context.paths)}.` };
      const { name } = masterKeyPlace(context, file.master_key, file.id);
      const place = file.master_key === 'file' ? `the file ${name}` : `the keychain, as ${name}`;
      return { status: 'pass', detail: `The master key is in ${place}.` };
    },
  };
}
