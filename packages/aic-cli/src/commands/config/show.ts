import { unknownKeys } from '@aic/engine/config/unknown-keys';
import { maskedConfig } from '@aic/engine/redact/masked-config';
import { configSections } from '@aic/engine/registry/config-sections';
import { formatToml } from '@aic/engine/store/edit-toml';
import { CoreCommand } from '../../core-command.ts';
import { notice } from '../../ui/notices.ts';

type Settings = Record<string, unknown>;

export class ConfigShow extends CoreCommand<Settings> {
  static override summary = 'Print the settings, with secrets masked.';

  protected async execute(): Promise<Settings> {
    await this.parse(ConfigShow);
    const { config, redactor, registry, warn } = this.engine;
    const sections = await configSections(registry);
    for (const { key, nearest } of unknownKeys(config, sections)) {
      if (nearest) warn(`${key} is not a setting. Did you mean ${nearest}?`);
    }
    return maskedConfig(config, redactor, sections);
  }

  protected override toDocument(settings: Settings): unknown {
    return { schema_version: 1, ...settings };
  }

  protected async render(settings: Settings): Promise<void> {
    const isEmpty = Object.keys(settings).length === 0;
    notice(`# ${this.engine.paths.configFile}${isEmpty ? ' sets nothing. "aic config" sets up a model.' : ''}`);
    process.stdout.write(await formatToml(settings));
  }
}
