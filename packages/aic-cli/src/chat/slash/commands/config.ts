import { maskedConfig } from '@aic/engine/redact/masked-config';
import { configSections } from '@aic/engine/registry/config-sections';
import { formatToml } from '@aic/engine/store/edit-toml';
import { stripEscapes } from '@aic/plugin-sdk/terminal/escapes';
import { misuse } from '../arguments.ts';
import type { ChatCommand } from '../chat-command.ts';

export const configCommand: ChatCommand = {
  name: 'config',
  usage: '',
  summary: 'Show the settings, with secrets masked',
  async run(typed, { services: { config, redactor, registry, paths } }) {
    if (typed !== '') throw misuse(configCommand, '/config only shows the settings. "aic config set" changes them.');
    const settings = await formatToml(maskedConfig(config, redactor, await configSections(registry)));
    return [`# ${paths.configFile}`, stripEscapes(settings).trim() || '# It sets nothing.'];
  },
};
