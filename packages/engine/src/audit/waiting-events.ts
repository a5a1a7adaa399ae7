import { fstatSync, ftruncateSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Context } from '../config/context.ts';
import { withFileLock } from '../store/file-lock.ts';
import { appendLines, readJsonLines } from '../store/json-lines.ts';
import { ensureRuntimeFolder, existingRuntimeFolders } from '../store/runtime-folder.ts';
import { auditFiles } from './audit-files.ts';
import type { AuditEvent } from './entry.ts';

/** The runtime folder is usually memory. */
const MAX_BYTES = 8 * 1024 * 1024;

/** Keeps events that the log cannot take now, and returns where. */
export async function keepWaiting({ paths }: Context, events: readonly AuditEvent[]): Promise<string> {
  const file = join(ensureRuntimeFolder(paths), auditFiles(paths).waitingName);
  await withFileLock(file, (descriptor) => {
    if (fstatSync(descriptor).size > MAX_BYTES) throw new Error('8 MiB of lines are waiting there already');
    appendLines(
      descriptor,
      events.map((event) => JSON.stringify(event)),
    );
  });
  return file;
}

/** Hands the waiting events to `append`, and forgets them only once it has returned. */
export async function drainWaiting(context: Context, append: (events: AuditEvent[]) => void): Promise<void> {
  for (const file of waitingFiles(context)) {
    await withFileLock(file, (descriptor) => {
      // They were unsigned while they waited, which a reader of the log should be able to tell.
      append(eventsIn(context, file).map((event) => ({ ...event, data: { ...event.data, deferred: true } })));
      // Not removed: another process may have it open, waiting for the lock.
      ftruncateSync(descriptor);
    });
  }
}

export function countWaiting(context: Context): number {
  return waitingFiles(context).reduce((count, file) => count + eventsIn(context, file).length, 0);
}

function waitingFiles({ paths }: Context): string[] {
  return existingRuntimeFolders(paths)
    .map((folder) => join(folder, auditFiles(paths).waitingName))
    .filter((file) => statSync(file, { throwIfNoEntry: false })?.size);
}

function eventsIn({ warn }: Context, file: string): AuditEvent[] {
  return readJsonLines(file, warn).filter((value): value is AuditEvent => {
    const { ts, kind } = (value ?? {}) as Partial<AuditEvent>;
    return typeof ts === 'string' && typeof kind === 'string';
  });
}
