import type { ConfigSection } from '@aic/plugin-sdk';
import type { Mismatch } from '../config/toml-file.ts';
import { isTable } from '../config/toml-keys.ts';
import type { Registry } from './registry.ts';

/** The tables that plugins declare. */
export async function configSections(registry: Registry): Promise<ConfigSection[]> {
  const declared = await registry.list('configSections');
  return declared.map(({ definition }) => definition).filter(({ schema }) => isTable(schema));
}

/** Where `config` does not match those tables. A schema that cannot be used is the plugin's fault, and not the user's. */
export async function pluginMismatches(registry: Registry, config: unknown): Promise<Mismatch[]> {
  const declared = await registry.list('configSections');
  const { sectionMismatches } = await import('../config/section-mismatches.ts');
  return declared.flatMap(({ plugin, definition }) => {
    try {
      return sectionMismatches(definition, config);
    } catch (error) {
      registry.reportProblem(plugin ?? 'aic', error);
      return [];
    }
  });
}
