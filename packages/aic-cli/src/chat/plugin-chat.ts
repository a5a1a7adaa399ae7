import type { Chat } from '@aic/plugin-sdk';
import { styleFor } from '@aic/plugin-sdk/terminal/style';
import { notice } from '../ui/notices.ts';
import type { ChatSession } from './chat-session.ts';

const BELL = '\x07';

/** The chat as slash commands and plugins see it. */
export function pluginChat(session: ChatSession, closed: AbortSignal): Chat {
  const { host, badges } = session;
  const oneLine = (text: string): string => host.forTerminal(text).replace(/\s+/g, ' ').trim();
  return {
    closed,
    state: new Map(),
    toolRecords: () => session.conversation.records,
    print: (text) => notice(host.forTerminal(text).trimEnd()),
    printMarkdown: (text) => session.transcript.markdown(text),
    notify(text, severity = 'info') {
      const { dim, red, yellow } = styleFor(process.stderr);
      const paint = { info: dim, warn: yellow, crit: red }[severity];
      notice(paint(oneLine(text)) + (severity === 'crit' && process.stderr.isTTY ? BELL : ''));
    },
    setBadge(id, text) {
      if (text === undefined) badges.delete(id);
      else badges.set(id, oneLine(text));
      session.view.refresh();
    },
  };
}
