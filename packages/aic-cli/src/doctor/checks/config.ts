import { existsSync } from 'node:fs';
import { readTomlText } from '@aic/engine/config/toml-file';
import { lineOfKey } from '@aic/engine/config/toml-keys';
import { unknownKeys } from '@aic/engine/config/unknown-keys';
import { workspaceConfig } from '@aic/engine/policy/workspace-config';
import { configSections, pluginMismatches } from '@aic/engine/registry/config-sections';
import type { Services } from '@aic/engine/registry/services';
import type { DoctorCheck } from '@aic/plugin-sdk';
import { checkedConfig } from '../usable-config.ts';

export function configCheck(services: Services): DoctorCheck {
  const file = services.paths.configFile;
  return {
    id: 'config',
    name: 'Config',
    async run() {
      const config = checkedConfig(services.paths);
      // Throws for a broken .aic.toml.
      workspaceConfig(services);
      const [mismatch] = await pluginMismatches(services.registry, config);
      if (mismatch) {
        const line = lineOfKey(readTomlText(file) ?? '', mismatch.path);
        return { status: 'fail', detail: `${file}, line ${line}: ${mismatch.problem}.`, remedy: 'Correct that line.' };
      }

      const unknown = unknownKeys(config, await configSections(services.registry));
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
