import type { Chat, Host } from '@aic/plugin-sdk';
import { findIncident } from '../store/catalog.ts';
import type { Meta } from '../store/records.ts';

const KEY = 'rca.incident';

/** The incident named, else the chat's, else the last updated. */
export function currentIncident(host: Host, chat: Chat | undefined, prefix?: string): Meta {
  return findIncident(host, prefix ?? (chat?.state.get(KEY) as string | undefined));
}

export function useIncident(chat: Chat, { id }: Meta): void {
  chat.state.set(KEY, id);
}
