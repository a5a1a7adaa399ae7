import { Help } from '@oclif/core';
import { DEFAULT_COMMAND } from './route.ts';

/** oclif's help, with the bare command at the top of the first page. */
export class HelpPages extends Help {
  override showHelp(argv: string[]): Promise<void> {
    return super.showHelp(argv[0] === DEFAULT_COMMAND ? [] : argv);
  }

  override formatRoot(): string {
    const bare = this.config.findCommand(DEFAULT_COMMAND, { must: true });
    return this.formatCommand({ ...bare, usage: ['[QUESTION…] [FLAGS]', 'COMMAND [FLAGS]'] }).replaceAll(
      ` ${DEFAULT_COMMAND}`,
      '',
    );
  }
}
