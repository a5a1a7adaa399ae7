import { settingPath, settingValue } from '@aic/engine/config/setting-values';
import { setConfigValues } from '@aic/engine/store/write-config';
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
    const path = settingPath(key);
    // The file is not loaded first: this may be the change that mends it.
    const { paths, audit } = openEngine(this.config, { config: {} });
    await setConfigValues(paths.configFile, [[path, settingValue(path, value)]]);
    await audit.tryRecord('config_changed', { keys: [key] });
    return { schema_version: 1, key, file: paths.configFile };
  }

  protected render({ key, file }: Change): void {
    notice(`Set ${key} in ${file}.`);
  }
}
