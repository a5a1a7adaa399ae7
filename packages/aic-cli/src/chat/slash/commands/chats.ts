import { listChats } from '@aic/engine/agent/saved/chat-files';
import { firstQuestions } from '@aic/engine/agent/saved/first-questions';
import { duration } from '@aic/plugin-sdk/terminal/amounts';
import { formatTable } from '@aic/plugin-sdk/terminal/table';
import { parseCount } from '../arguments.ts';
import type { ChatCommand } from '../chat-command.ts';

const DEFAULT_CHATS = 10;
const QUESTION_WIDTH = 50;

export const chatsCommand: ChatCommand = {
  name: 'chats',
  usage: '[N]',
  summary: 'List the newest saved chats',
  run(typed, { services, host }) {
    const chats = listChats(services.paths).slice(0, parseCount(chatsCommand, typed) ?? DEFAULT_CHATS);
    if (chats.length === 0) return ['There is no saved chat.'];
    const questions = firstQuestions(services, chats);
    const rows = chats.map(({ id, updatedAt }, at) => {
      const characters = Array.from(host.forTerminal(questions[at] ?? '(it cannot be read)').replace(/\s+/g, ' '));
      const question = characters.slice(0, QUESTION_WIDTH).join('') + (characters.length > QUESTION_WIDTH ? '…' : '');
      return [id, `${duration(Math.max(0, Date.now() - updatedAt.getTime()) / 1000)} ago`, question];
    });
    return [...formatTable([['ID', 'USED', 'FIRST QUESTION'], ...rows]), '', 'To go on with one: aic chat --resume ID'];
  },
};
