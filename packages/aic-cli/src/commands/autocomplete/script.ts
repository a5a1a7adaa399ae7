import { resolvePaths } from '@aic/engine/config/paths';
import { Command } from '@oclif/core';
import { chosenShell, completionLine, shellArgument } from '../../completion/completion-line.ts';

export class AutocompleteScript extends Command {
  static override summary = "Print the line that loads completion, for the end of your shell's startup file.";
  static override examples = ['aic autocomplete script zsh >> ~/.zshrc'];
  static override args = { shell: shellArgument };

  override async run(): Promise<void> {
    const { args } = await this.parse(AutocompleteScript);
    const surroundings = { env: process.env, paths: resolvePaths(process.env, this.config.root) };
    // The file that this is added to may not end in a newline.
    process.stdout.write(`\n${completionLine(surroundings, chosenShell(surroundings, args.shell))}\n`);
  }
}
