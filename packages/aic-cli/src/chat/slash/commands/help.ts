import { styleFor } from '@aic/plugin-sdk/terminal/style';
import { SHORTHAND_WORDS } from '../../shorthands.ts';
import type { ChatCommand } from '../chat-command.ts';

const USAGE_WIDTH = 22;
const TABLE_COLUMNS = 80;

export function helpCommand(all: () => readonly ChatCommand[]): ChatCommand {
  return {
    name: 'help',
    aliases: ['?'],
    usage: '',
    summary: 'List the commands and keys',
    run(_, { host }) {
      const { cyan, dim } = styleFor(process.stderr);
      const isNarrow = process.stderr.columns < TABLE_COLUMNS;
      const commands = all().flatMap(({ name, usage, summary, aliases = [] }) => {
        const call = host.forTerminal(`/${name} ${usage}`).trim();
        const also = aliases.length > 0 ? ` (${aliases.map((alias) => `/${alias}`).join(', ')})` : '';
        const meaning = host.forTerminal(summary + also);
        if (!isNarrow && call.length < USAGE_WIDTH) return [cyan(call.padEnd(USAGE_WIDTH)) + meaning];
        return [cyan(call), ' '.repeat(isNarrow ? 2 : USAGE_WIDTH) + meaning];
      });
      return [
        ...commands,
        '',
        dim(`With no model: ${SHORTHAND_WORDS.join(', ')}`),
        dim('New line: Alt-Enter, or \\ then Enter'),
        dim('Stop a turn: Ctrl-C. Leave: Ctrl-D, exit'),
      ];
    },
  };
}
