import { closeSync, openSync, readSync } from 'node:fs';
import type { ProbeContext } from '@aic/plugin-sdk';
import { answers } from '../../collect/read-source.ts';
import { readMounts } from '../../procfs/mounts.ts';
import { attempt, below, tryList } from '../../procfs/read.ts';
import { top } from '../../tally.ts';
import { walkFiles, type WalkedEntry } from '../../walk/walk-files.ts';
import { recentErrors } from './recent-errors.ts';

const FOLDER = '/var/log';
const LOG_NAME = /(?:[._]log|\.err|\/syslog|\/messages)$/;
/** Package managers' transcripts and access logs quote errors that are not the host's, and the kernel has its own probe. */
const NOT_ERROR_LOGS = /^\/var\/log\/(?:apt\/|installer\/|(?:dpkg|kern|bootstrap|dnf[.\w]*|yum)\.log$)|access[._]log$/;
const COPIES_OF_JOURNAL = /^\/var\/log\/(?:syslog|messages|(?:daemon|auth|user)\.log)$/;
const MAX_FILES = 20;
const TAIL_BYTES = 256 * 1024;

export interface LoggedError {
  source: string;
  text: string;
}

/** From the ends of the logs written lately. Undefined if the folder cannot be read at all. */
export async function readLogFiles(
  context: ProbeContext,
  { skipSyslog }: { skipSyslog: boolean },
): Promise<LoggedError[] | undefined> {
  const { root, sinceSecs } = context;
  if (!(await answers(context, FOLDER)) || !tryList(root, FOLDER)) return undefined;
  const since = Date.now() - sinceSecs * 1000;
  const mounts = attempt(() => context.shared(readMounts)) ?? [];
  const logs: WalkedEntry[] = [];
  walkFiles(root, [FOLDER], { mounts, maxMs: 300, maxDepth: 3 }, (entry) => {
    const { path, stats } = entry;
    const wanted = LOG_NAME.test(path) && !NOT_ERROR_LOGS.test(path) && !(skipSyslog && COPIES_OF_JOURNAL.test(path));
    if (wanted && stats.isFile() && stats.mtimeMs >= since) logs.push(entry);
  });

  return top(logs, ({ stats }) => stats.mtimeMs, MAX_FILES).flatMap(({ path, stats }) => {
    const tail = attempt(() => readTail(below(root, path), stats.size));
    if (tail === undefined) context.missed('some files are closed to this user');
    return recentErrors(tail ?? '', since, stats.mtime).map((text) => ({ source: path, text }));
  });
}

function readTail(file: string, size: number): string {
  const descriptor = openSync(file, 'r');
  try {
    const buffer = Buffer.alloc(Math.min(size, TAIL_BYTES));
    const text = buffer.toString('utf8', 0, readSync(descriptor, buffer, 0, buffer.length, size - buffer.length));
    // A line whose start is cut off may hold a secret without the label that would give it away.
    return size > TAIL_BYTES ? text.replace(/^.*/, '') : text;
  } finally {
    closeSync(descriptor);
  }
}
