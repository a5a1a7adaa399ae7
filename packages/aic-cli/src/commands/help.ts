import { Command, loadHelpClass } from '@oclif/core';

export class Help extends Command {
  static override summary = 'Show help for aic or one of its commands.';
  static override usage = 'help [COMMAND]';
  static override strict = false;

  override async run(): Promise<void> {
    const { argv } = await this.parse(Help);
    const HelpPages = await loadHelpClass(this.config);
    await new HelpPages(this.config).showHelp(argv as string[]);
  }
}
