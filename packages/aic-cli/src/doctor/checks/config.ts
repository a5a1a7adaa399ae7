import { existsSync } from 'node:fs';
import type { Context } from '@aic/engine/config/context';
import { unknownKeys } from '@aic/engine/config/unknown-keys';
import { workspaceConfig } from '@aic/engine/policy/workspace-config';
import type { DoctorCheck } from '@aic/plugin-sdk';
import { checkedConfig } from '../usable-config.ts';

export function configCheck(context: Context): DoctorCheck {
  const file = context.paths.configFile;
  return {
    id: 'config',
    name: 'Config',
    run() {
      const unknown = unknownKeys(checkedConfig(context.paths));
      // Throws for a broken .aic.toml.
      workspaceConfig(context);
      if (unknown.length === 0) {
        return {
          status: 'pass',
          detail: existsSync(file) ? `${file} is valid.` : `There is no ${file}; none is needed.`,
        };
      }
      const keys = unknown.map(({ key, nearest }) => (nearest ? `${key} (did you mean ${nearest}?)` : key));
      return {
        status: 'warn',
        detail: `aic does not read ${keys.join(', ')}.`,
        remedy: `Rename or remove that in ${file}.`,
      };
    },
  };
}
