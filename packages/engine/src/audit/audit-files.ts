import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Paths } from '../config/paths.ts';
import { errorCode } from '../config/system-error.ts';

const ROTATED = /^audit-(\d{6})\.log$/;

export interface AuditFiles {
  folder: string;
  log: string;
  lock: string;
  /** Says where the chain ends, since a chain that was cut short is still a valid chain. */
  head: string;
  /** Says that there should be a head. It is beside the key, so that it outlives the state folder. */
  anchor: string;
  key: string;
  /** The name, in a runtime folder, of the events that could not be written yet. */
  waitingName: string;
}

export function auditFiles({ state, configDir }: Paths): AuditFiles {
  // One config or runtime folder may serve several state folders.
  const id = createHash('sha256').update(state).digest('hex').slice(0, 12);
  return {
    folder: state,
    log: join(state, 'audit.log'),
    lock: join(state, 'audit.lock'),
    head: join(state, 'audit.head'),
    anchor: join(configDir, `audit-${id}.anchor`),
    key: join(configDir, 'audit.key'),
    waitingName: `audit-${id}.waiting`,
  };
}

/** The earlier parts of the chain, oldest first. */
export function rotatedLogs({ folder }: AuditFiles): string[] {
  try {
    const names = readdirSync(folder).filter((name) => ROTATED.test(name));
    return names.sort().map((name) => join(folder, name));
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return [];
    throw error;
  }
}

export function nextRotatedLog(files: AuditFiles): string {
  const newest = rotatedLogs(files).at(-1)?.slice(-'000000.log'.length) ?? '0';
  return join(files.folder, `audit-${String(parseInt(newest, 10) + 1).padStart(6, '0')}.log`);
}
