import { relative, resolve } from 'node:path';
import { shellWord } from '@aic/plugin-sdk/terminal/shell-word';
import { Args } from '@oclif/core';
import { CoreCommand } from '../../core-command.ts';
import { createPlugin } from '../../plugins/create-plugin.ts';

interface Created {
  schema_version: 1;
  root: string;
  files: string[];
}

export class PluginsCreate extends CoreCommand<Created> {
  static override summary = 'Start a plugin: a probe, a finding rule and their test, in TypeScript.';
  static override examples = ['<%= config.bin %> plugins create acme-checks'];
  static override args = {
    name: Args.string({ description: 'Of the plugin, and of its new folder.', required: true, ignoreStdin: true }),
  };

  protected async execute(): Promise<Created> {
    const { args } = await this.parse(PluginsCreate);
    const root = resolve(this.engine.cwd, args.name);
    return { schema_version: 1, root, files: createPlugin(this.engine.paths, root) };
  }

  protected render({ root }: Created): void {
    this.print(
      `Created ${root}. Its probe and its rule are in src/index.ts. Next:`,
      '',
      `  cd ${shellWord(relative(this.engine.cwd, root) || '.')}`,
      '  npm install',
      '  npm test',
      '  aic plugins link .',
      '',
      'README.md shows how to make its finding appear in aic diagnose.',
    );
  }
}
