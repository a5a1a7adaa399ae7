import { settingPath } from '@aic/engine/config/setting-values';
import { isTable, splitKey, valueAt } from '@aic/engine/config/toml-keys';
import { maskedConfig } from '@aic/engine/redact/masked-config';
import { configSections } from '@aic/engine/registry/config-sections';
import { formatToml } from '@aic/engine/store/edit-toml';
import { AicError } from '@aic/plugin-sdk';
import { Args } from '@oclif/core';
import { CoreCommand } from '../../core-command.ts';

interface Setting {
  schema_version: 1;
  key: string;
  value: unknown;
}

export class ConfigGet extends CoreCommand<Setting> {
  static override summary = 'Print one setting. A secret is masked.';
  static override examples = ['aic config get llm.default_provider'];
  static override args = { key: Args.string({ description: 'A dotted key.', required: true, ignoreStdin: true }) };

  protected async execute(): Promise<Setting> {
    const { key } = (await this.parse(ConfigGet)).args;
    const { config, redactor, registry, paths } = this.engine;
    const sections = await configSections(registry);
    const masked = maskedConfig(config, redactor, sections);
    const value = valueAt(masked, splitKey(key)) ?? valueAt(masked, settingPath(key, sections));
    if (value !== undefined) return { schema_version: 1, key, value };
    throw new AicError('config.not-set', `${key} is not set in ${paths.configFile}.`, {
      hint: `Set it with: aic config set ${key} VALUE`,
    });
  }

  protected async render({ value }: Setting): Promise<void> {
    if (isTable(value)) process.stdout.write(await formatToml(value));
    else this.print(typeof value === 'string' ? value : JSON.stringify(value));
  }
}
