import { Conversation } from '@aic/engine/agent/conversation';
import type { ChatCommand } from '../chat-command.ts';

export const clearCommand: ChatCommand = {
  name: 'clear',
  usage: '',
  summary: 'Start again, with an empty history',
  run(_, session) {
    const { id, isSaved } = session.conversation;
    session.conversation = new Conversation(session.services);
    return [`The history is cleared.${isSaved ? ` The old one is kept: aic chat --resume ${id}` : ''}`];
  },
};
