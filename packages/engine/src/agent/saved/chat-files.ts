import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { AicError } from '@aic/plugin-sdk';
import type { Paths } from '../../config/paths.ts';

const FILE_NAME = /^([0-9a-f]{12})\.jsonl$/;
const MAX_NAMED = 5;

export interface SavedChat {
  id: string;
  updatedAt: Date;
}

export function newChatId(): string {
  return randomBytes(6).toString('hex');
}

export function chatFile(paths: Paths, id: string): string {
  return join(chatFolder(paths), `${id}.jsonl`);
}

export function chatKeyId(id: string): string {
  return `chat:${id}`;
}

/** The newest first. */
export function listChats(paths: Paths): SavedChat[] {
  const folder = chatFolder(paths);
  return (existsSync(folder) ? readdirSync(folder) : [])
    .flatMap((name) => FILE_NAME.exec(name)?.[1] ?? [])
    .map((id) => ({ id, updatedAt: statSync(chatFile(paths, id)).mtime }))
    .sort((a, b) => b.updatedAt.getTime() - a.updatedAt.getTime());
}

/** The one chat whose id starts with `prefix`; with none, the newest. */
export function findChat(paths: Paths, prefix?: string): SavedChat {
  const chats = listChats(paths);
  if (chats.length === 0) {
    throw new AicError('chat.not-found', 'There is no saved chat.', { hint: 'Start one with "aic chat".' });
  }
  const wanted = prefix?.trim().toLowerCase();
  const matches = wanted === undefined ? chats.slice(0, 1) : chats.filter(({ id }) => wanted && id.startsWith(wanted));
  if (matches.length > 1) {
    throw new AicError('chat.ambiguous', `${matches.length} chats start with "${wanted ?? ''}".`, {
      hint: `Give more of the id: ${named(matches)}.`,
      exitCode: 2,
    });
  }
  if (matches[0]) return matches[0];
  throw new AicError('chat.not-found', `There is no saved chat "${prefix ?? ''}".`, {
    hint: `The newest are ${named(chats)}. "aic chat /chats" shows what they were about.`,
  });
}

function named(chats: readonly SavedChat[]): string {
  return chats
    .slice(0, MAX_NAMED)
    .map(({ id, updatedAt }) => `${id} (${updatedAt.toISOString().slice(0, 16)}Z)`)
    .join(', ');
}

function chatFolder({ state }: Paths): string {
  return join(state, 'chats');
}
