import { settingPath, settingValue } from '@aic/engine/config/setting-values';
import { configSections, pluginMismatches } from '@aic/engine/registry/config-sections';
import { setConfigValues } from '@aic/engine/store/write-config';
import { AicError } from '@aic/plugin-sdk';
import { AicCommand } from '@aic/plugin-sdk/command';
import { Args } from '@oclif/core';
import { openEngine } from '../../startup/open-engine.ts';
import { notice } from '../../ui/notices.ts';

interface Change {
  schema_version: 1;
  key: string;
  file: string;
}

export class ConfigSet extends AicCommand<Change> {
  static override summary = 'Change one setting, and keep the rest of the file as it is.';
  static override examples = [
    'aic config set llm.lang korean',
    'aic config set llm.providers.openai.api_key env:OPENAI_API_KEY',
    `aic config set redact.patterns '["ACME-[0-9]+"]'`,
  ];
  static override args = {
    key: Args.string({ description: 'A dotted key.', required: true, ignoreStdin: true }),
    value: Args.string({
      description: 'Text, a number, true or false, or a TOML list.',
      required: true,
      ignoreStdin: true,
    }),
  };

  protected async execute(): Promise<Change> {
    const { key, value } = (await this.parse(ConfigSet)).args;
    // The file is not loaded first: this may be the change that mends it.
    const { paths, audit, registry } = openEngine(this.config, { config: {} });
    const sections = await configSections(registry);
    const path = settingPath(key, sections);
    const setting = settingValue(path, value, sections);

    // Only this key is judged, so that a table with several required keys can be filled in one by one.
    const alone = path.reduceRight<unknown>((inner, name) => ({ [name]: inner }), setting);
    const mismatch = (await pluginMismatches(registry, alone)).find((found) => found.path.length >= path.length);
    if (mismatch) {
      throw new AicError('config.invalid', `${mismatch.problem}.`, {
        hint: `${paths.configFile} was not changed.`,
        exitCode: 2,
      });
    }
    await setConfigValues(paths.configFile, [[path, setting]]);
    await audit.tryRecord('config_changed', { keys: [key] });
    return { schema_version: 1, key, file: paths.configFile };
  }

  protected render({ key, file }: Change): void {
    notice(`Set ${key} in ${file}.`);
  }
}
