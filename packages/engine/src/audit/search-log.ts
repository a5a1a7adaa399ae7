import type { Context } from '../config/context.ts';
import { isTable } from '../config/toml-keys.ts';
import { auditFiles } from './audit-files.ts';
import { betweenAppends } from './between-appends.ts';
import type { StoredEntry } from './entry.ts';
import { LogReader } from './log-reader.ts';
import { countWaiting } from './waiting-events.ts';

export interface AuditQuery {
  kinds?: readonly string[];
  since?: Date;
  until?: Date;
  /** Plain text, in any case, in the kind or the data. */
  text?: string;
  session?: string;
  /** Only so many of the newest matches. */
  newest?: number;
}

/** Matching entries, oldest first. It needs no key, and checks no signature. */
export async function* searchLog(context: Context, query: AuditQuery): AsyncGenerator<StoredEntry> {
  const files = auditFiles(context.paths);
  const reader = await betweenAppends(files, () => new LogReader(files));
  function* matching(direction: 'forwards' | 'backwards', limit = Infinity): Generator<StoredEntry> {
    if (limit === 0) return;
    for (const { file, content } of reader.lines(direction)) {
      if (typeof content === 'string') context.warn(`${file} has an incomplete or foreign line, which was skipped.`);
      else if (matches(content, query)) {
        yield content;
        if (--limit === 0) return;
      }
    }
  }
  try {
    yield* query.newest === undefined ? matching('forwards') : [...matching('backwards', query.newest)].reverse();
  } finally {
    reader.close();
  }
  const waiting = countWaiting(context);
  if (waiting > 0) context.warn(`${waiting} more waiting in the runtime folder: see \`aic doctor\`.`);
}

function matches({ entry }: StoredEntry, { kinds, since, until, text, session }: AuditQuery): boolean {
  if (kinds && !kinds.includes(entry.kind)) return false;
  if (since && !(Date.parse(entry.ts) >= since.getTime())) return false;
  if (until && !(Date.parse(entry.ts) <= until.getTime())) return false;
  if (session !== undefined && !(isTable(entry.data) && entry.data.session_id === session)) return false;
  if (text === undefined) return true;
  // Quotes and backslashes are escaped in the data, and the user may have typed them either way.
  const haystack = `${entry.kind} ${JSON.stringify(entry.data)}`.toLowerCase();
  return [text, JSON.stringify(text).slice(1, -1)].some((needle) => haystack.includes(needle.toLowerCase()));
}
