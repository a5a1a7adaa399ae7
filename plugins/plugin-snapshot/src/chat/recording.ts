import type { Chat, Host } from '@aic/plugin-sdk';
import { readSettings } from '../settings.ts';

const STATE_KEY = 'snapshot.recording';

/** `/record` decides for its own chat, and otherwise the settings do. */
export async function isRecording(host: Host, chat: Chat | undefined): Promise<boolean> {
  return (chat?.state.get(STATE_KEY) as boolean | undefined) ?? (await readSettings(host)).record;
}

export function setRecording(chat: Chat, isOn: boolean): void {
  chat.state.set(STATE_KEY, isOn);
  chat.setBadge('snapshot', isOn ? '● REC' : undefined);
}
