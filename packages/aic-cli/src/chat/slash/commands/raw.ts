import { cardLine } from '../../tool-card.ts';
import { findRecord } from '../arguments.ts';
import type { ChatCommand } from '../chat-command.ts';

export const rawCommand: ChatCommand = {
  name: 'raw',
  usage: '[seq|corr]',
  summary: "Show a tool call's whole output",
  run(args, session) {
    const record = findRecord(session, args);
    return [cardLine(session.host, record), session.host.forTerminal(record.output)];
  },
};
