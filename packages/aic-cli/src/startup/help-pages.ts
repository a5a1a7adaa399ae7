import { Help } from '@oclif/core';
import { DEFAULT_COMMAND } from './route.ts';

const START_HERE: [string, string][] = [
  ['aic init', 'Set up your shell, once.'],
  ['aic', 'Explain the command that just failed, and offer a fix.'],
  ['aic diagnose', 'Find what is wrong with this host.'],
  ['aic chat', 'Investigate with a model, after "aic config".'],
];

/** oclif's help, with the bare command at the top of the first page. */
export class HelpPages extends Help {
  override showHelp(argv: string[]): Promise<void> {
    return super.showHelp(argv[0] === DEFAULT_COMMAND ? [] : argv);
  }

  override formatRoot(): string {
    const bare = this.config.findCommand(DEFAULT_COMMAND, { must: true });
    const page = this.formatCommand({ ...bare, usage: ['[QUESTION…] [FLAGS]', 'COMMAND [FLAGS]'] });
    return [
      `${this.config.pjson.description ?? ''}.`,
      this.section('START HERE', this.renderList(START_HERE, { indentation: 2, spacer: '\n' })),
      page.replaceAll(` ${DEFAULT_COMMAND}`, ''),
    ].join('\n\n');
  }
}
