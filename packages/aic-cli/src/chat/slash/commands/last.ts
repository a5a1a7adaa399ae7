import { styleFor } from '@aic/plugin-sdk/terminal/style';
import { cardLine, toolCard } from '../../tool-card.ts';
import { findRecord, parseCount } from '../arguments.ts';
import type { ChatCommand } from '../chat-command.ts';

const CARD_LINES = 20;

export const lastCommand: ChatCommand = {
  name: 'last',
  usage: '[N]',
  summary: 'Show the last tool call, or list the last N',
  run(args, session) {
    const { host, conversation } = session;
    const count = parseCount(lastCommand, args);
    const last = findRecord(session, '');
    if (count !== undefined) return conversation.records.slice(-count).map((record) => cardLine(host, record));
    return [...toolCard(host, last, CARD_LINES), styleFor(process.stderr).dim(`  corr ${last.corr}`)];
  },
};
