import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Context } from '@aic/engine/config/context';
import { masterKeyFile } from '@aic/engine/store/master-key';
import { Vault } from '@aic/engine/store/vault';
import type { DoctorCheck } from '@aic/plugin-sdk';

export function vaultCheck({ paths }: Context): DoctorCheck {
  return {
    id: 'vault',
    name: 'Vault',
    run() {
      // Opening throws if the master key is lost, and would make a vault where there is none.
      if (existsSync(join(paths.state, 'vault/keys.json'))) new Vault(paths);
      const file = masterKeyFile(paths);
      return { status: 'pass', detail: `The master key ${existsSync(file) ? 'is' : 'will be'} in the file ${file}.` };
    },
  };
}
