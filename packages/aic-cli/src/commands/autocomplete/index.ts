import { resolvePaths } from '@aic/engine/config/paths';
import { Command, Flags } from '@oclif/core';
import { chosenShell, shellArgument } from '../../completion/completion-line.ts';
import { quote, rcFile } from '../../setup/shells.ts';

export class Autocomplete extends Command {
  static override summary = 'Show how to have Tab complete commands and flags in bash, zsh or fish.';
  static override args = { shell: shellArgument };
  static override flags = {
    // People who know other oclif programs run this after adding a plugin. aic keeps no cache.
    'refresh-cache': Flags.boolean({ char: 'r', hidden: true }),
  };

  override async run(): Promise<void> {
    const { args, flags } = await this.parse(Autocomplete);
    if (flags['refresh-cache']) return;
    const surroundings = { env: process.env, paths: resolvePaths(process.env, this.config.root) };
    const shell = chosenShell(surroundings, args.shell);
    const command = `aic autocomplete script ${shell} >> ${quote(shell, rcFile(surroundings, shell))}`;
    process.stdout.write(`Run this once, and open a new terminal:\n\n  ${command}\n`);
  }
}
