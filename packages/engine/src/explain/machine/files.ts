import { accessSync, closeSync, constants, existsSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Access, FileStatus, Refusal } from '@aic/plugin-sdk';
import { attempt } from '../../diagnostics/procfs/read.ts';

const MODES = { read: constants.R_OK, write: constants.W_OK, run: constants.X_OK };

export function fileFacts(path: string): FileStatus | undefined {
  const stats = attempt(() => statSync(path, { throwIfNoEntry: false }));
  if (!stats) return undefined;
  return {
    kind: stats.isFile() ? 'file' : stats.isDirectory() ? 'folder' : stats.isSocket() ? 'socket' : 'other',
    mode: stats.mode & 0o7777,
    uid: stats.uid,
    bytes: stats.size,
    modifiedMs: stats.mtimeMs,
    get owner() {
      return accountName('/etc/passwd', stats.uid);
    },
    get group() {
      return accountName('/etc/group', stats.gid);
    },
  };
}

export function accountName(table: string, id: number): string {
  const rows = (readStart(table) ?? '').split('\n').map((row) => row.split(':'));
  return rows.find((fields) => fields[2] === String(id))?.[0] ?? String(id);
}

export function listFolder(path: string): string[] {
  return attempt(() => readdirSync(path)) ?? [];
}

/** Only of a regular file: a path from the output may name a pipe or a device, which would block. */
export function readStart(path: string, maxBytes = 256 * 1024): string | undefined {
  const facts = fileFacts(path);
  const descriptor = facts?.kind === 'file' ? attempt(() => openSync(path, 'r')) : undefined;
  if (descriptor === undefined) return undefined;
  const buffer = Buffer.allocUnsafe(maxBytes);
  const text = attempt(() => buffer.toString('utf8', 0, readSync(descriptor, buffer)));
  closeSync(descriptor);
  return text;
}

/** From the root down to `path` itself. */
export function ancestry(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [path] : [...ancestry(parent), path];
}

export function findUp(folder: string, name: string): string | undefined {
  return ancestry(folder)
    .map((ancestor) => join(ancestor, name))
    .findLast((path) => existsSync(path));
}

export function mayAccess(path: string, access: Access): boolean {
  return attempt(() => (accessSync(path, MODES[access]), true)) ?? false;
}

export function findRefusal(path: string, access: Access): Refusal | undefined {
  // What lies below a folder that cannot be entered looks absent, so the last part in sight is the one that decides.
  const last = ancestry(path).findLast((part) => existsSync(part)) ?? path;
  const facts = fileFacts(last);
  if (!facts) return undefined;
  if (last !== path && facts.kind === 'folder' && !mayAccess(last, 'run'))
    return { ...facts, path: last, lacks: 'run' };
  if (last !== path && access !== 'write') return undefined;
  return mayAccess(last, access) ? undefined : { ...facts, path: last, lacks: access };
}
