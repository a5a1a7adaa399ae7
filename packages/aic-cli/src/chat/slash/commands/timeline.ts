import { styleFor } from '@aic/plugin-sdk/terminal/style';
import { cardLine } from '../../tool-card.ts';
import { parseCount } from '../arguments.ts';
import type { ChatCommand } from '../chat-command.ts';

export const timelineCommand: ChatCommand = {
  name: 'timeline',
  usage: '[N]',
  summary: "List this chat's tool calls, oldest first",
  run(args, { host, conversation }) {
    const { dim } = styleFor(process.stderr);
    const records = conversation.records.slice(-(parseCount(timelineCommand, args) ?? Infinity));
    if (records.length === 0) return ['No tool has been called in this chat.'];
    return records.map(
      (record) =>
        `${dim(new Date(record.at).toTimeString().slice(0, 8))} ${cardLine(host, record)} ${dim(record.corr.slice(0, 8))}`,
    );
  },
};
