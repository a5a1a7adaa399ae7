import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Paths } from '@aic/engine/config/paths';
import { existingRuntimeFolders } from '@aic/engine/store/runtime-folder';

export const DAEMON_SOCKET = 'aicd.sock';

export interface SessionSocket {
  id: string;
  socket: string;
}

export function isSessionId(value: unknown): value is string {
  return typeof value === 'string' && /^[0-9a-f]{1,16}$/i.test(value);
}

export function sessionSocketName(id: string): string {
  return `session-${id}.sock`;
}

/** A socket of this name in one of the user's runtime folders. Whether anything listens on it is not checked. */
export function findSocket(paths: Paths, name: string): string | undefined {
  return existingRuntimeFolders(paths)
    .map((folder) => join(folder, name))
    .find((socket) => modifiedAt(socket) > 0);
}

/** Every session's socket, the most recently used first. One left by a session that was killed is among them. */
export function listSessionSockets(paths: Paths): SessionSocket[] {
  return existingRuntimeFolders(paths)
    .flatMap((folder) =>
      readdirSync(folder).flatMap((name) => {
        const id = /^session-(.+)\.sock$/.exec(name)?.[1];
        return isSessionId(id) ? [{ id, socket: join(folder, name) }] : [];
      }),
    )
    .map((session) => ({ session, at: modifiedAt(session.socket) }))
    .sort((a, b) => b.at - a.at)
    .map(({ session }) => session);
}

function modifiedAt(file: string): number {
  return statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}
