import { settingPath } from '@aic/engine/config/setting-values';
import { parseSyntax, readTomlText } from '@aic/engine/config/toml-file';
import { splitKey, valueAt } from '@aic/engine/config/toml-keys';
import { configSections } from '@aic/engine/registry/config-sections';
import { setConfigValues } from '@aic/engine/store/write-config';
import { AicCommand } from '@aic/plugin-sdk/command';
import { Args } from '@oclif/core';
import { openEngine } from '../../startup/open-engine.ts';
import { notice } from '../../ui/notices.ts';

interface Removal {
  schema_version: 1;
  key: string;
  file: string;
  /** False if it was not set. */
  removed: boolean;
}

export class ConfigUnset extends AicCommand<Removal> {
  static override summary = 'Remove one setting or table, and keep the rest of the file as it is.';
  static override examples = ['aic config unset llm.lang', 'aic config unset llm.providers.openai'];
  static override args = { key: Args.string({ description: 'A dotted key.', required: true, ignoreStdin: true }) };

  protected async execute(): Promise<Removal> {
    const { key } = (await this.parse(ConfigUnset)).args;
    // The file is not checked first: the key may be the one that is wrong, or one that aic does not know.
    const { paths, audit, registry } = openEngine(this.config, { config: {} });
    const file = paths.configFile;
    const written = parseSyntax(file, readTomlText(file) ?? '');
    const isSet = (path: string[]): boolean => path.length > 0 && valueAt(written, path) !== undefined;
    const path = isSet(splitKey(key)) ? splitKey(key) : settingPath(key, await configSections(registry));
    if (!isSet(path)) return { schema_version: 1, key, file, removed: false };

    await setConfigValues(file, [[path, undefined]]);
    await audit.tryRecord('config_changed', { keys: [key] });
    return { schema_version: 1, key, file, removed: true };
  }

  protected render({ key, file, removed }: Removal): void {
    notice(removed ? `Removed ${key} from ${file}.` : `${key} is not set in ${file}.`);
  }
}
