import type { Host, TimelineEntry } from '@aic/plugin-sdk';
import { redact } from '../store/protection.ts';
import type { Entry } from '../store/records.ts';

/** What sources told, redacted, in the form in which it is kept. */
export function entriesOf(host: Host, told: readonly (TimelineEntry & { source: string })[]): Promise<Entry[]> {
  return redact(
    host,
    told.map(({ at, kind, source, title, detail, metrics }) => ({ at, kind, source, title, detail, metrics })),
  );
}

/** Those of `entries` that are not in `known`, each once. */
export function newEntries(entries: readonly Entry[], known: readonly Entry[]): Entry[] {
  const keyOf = ({ at, kind, title }: Entry): string => `${Date.parse(at)} ${kind} ${title}`;
  const seen = new Set(known.map(keyOf));
  return entries.filter((entry) => !seen.has(keyOf(entry)) && seen.add(keyOf(entry)));
}
