import type { ProviderConfig } from '@aic/engine/config/sections/llm';
import { dottedKey } from '@aic/engine/config/toml-keys';
import { setConfigValues } from '@aic/engine/store/write-config';
import { AicError } from '@aic/plugin-sdk';
import { CoreCommand } from '../../core-command.ts';
import { withTerminal } from '../../ui/terminal.ts';

interface Outcome {
  schema_version: 1;
  file: string;
  saved: boolean;
  changed: string[];
}

export class ConfigWizard extends CoreCommand<Outcome> {
  static override summary = 'Set up a model provider, and test it.';
  static override description = 'Nothing is written until the last question, and the rest of the config is kept.';

  protected async execute(): Promise<Outcome> {
    await this.parse(ConfigWizard);
    const { audit, paths } = this.engine;
    const answers = await withTerminal(async (terminal) => {
      // Help loads every command, and should not wait for the prompts.
      const { Questions } = await import('../../wizard/questions.ts');
      const { runWizard } = await import('../../wizard/run-wizard.ts');
      return { changes: await runWizard(new Questions(terminal), this.engine, this.#works.bind(this)) };
    });
    if (!answers) {
      throw new AicError('usage.no-terminal', 'aic config asks questions, and there is no terminal to ask them on.', {
        hint: 'Use aic config set KEY VALUE, such as: aic config set llm.providers.openai.api_key env:OPENAI_API_KEY',
        exitCode: 2,
      });
    }

    const changes = answers.changes ?? [];
    const changed = changes.map(([path]) => dottedKey(path));
    if (changes.length > 0) {
      await setConfigValues(paths.configFile, changes);
      await audit.tryRecord('config_changed', { keys: changed });
    }
    return { schema_version: 1, file: paths.configFile, saved: answers.changes !== undefined, changed };
  }

  protected render({ file, saved }: Outcome): void {
    this.print(saved ? `Saved in ${file}.` : 'Nothing was saved.');
  }

  protected override exitCodeOf({ saved }: Outcome): number {
    return saved ? 0 : 1;
  }

  async #works(name: string, settings: ProviderConfig): Promise<boolean> {
    const { tryProvider } = await import('../../wizard/try-provider.ts');
    const { config } = this.engine;
    const llm = { ...config.llm, providers: { [name]: settings } };
    return tryProvider({ ...this.engine, config: { ...config, llm } }, name);
  }
}
