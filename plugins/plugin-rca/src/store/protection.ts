import type { Host } from '@aic/plugin-sdk';
import { keyOf } from './layout.ts';
import { isRecord, type Meta } from './records.ts';

/** The keys that hold words, at any depth. Ids, times and counts stay as they are: one may look like a phone number. */
const TEXT_KEYS = new Set([
  ...['title', 'symptom', 'host', 'cwd', 'source', 'body', 'text', 'detail'],
  ...['rule_id', 'subject', 'message', 'culprit', 'followup'],
]);

type Owner = Pick<Meta, 'id' | 'confidential'>;

/** A new record as it may be written: its text redacted and, in a confidential incident, sealed. */
export function protect<T>(host: Host, { id, confidential }: Owner, record: T): Promise<T> {
  return confidential ? convert(record, (text) => host.store.seal(keyOf(id), text)) : redact(host, record);
}

export function redact<T>(host: Host, record: T): Promise<T> {
  return convert(record, (text) => host.redact(text));
}

/** A stored record as it is read. Throws if its key is lost. */
export function reveal<T>(host: Host, { confidential }: Owner, record: T): T {
  if (!confidential) return record;
  return mapText(record, (text) => (text.startsWith('sealed:') ? host.store.unseal(text) : text)) as T;
}

async function convert<T>(record: T, change: (text: string) => Promise<string>): Promise<T> {
  const texts = new Set<string>();
  mapText(record, (text) => texts.add(text));
  const changed = new Map<string, string>();
  for (const text of texts) changed.set(text, await change(text));
  return mapText(record, (text) => changed.get(text)) as T;
}

function mapText(value: unknown, change: (text: string) => unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => mapText(item, change));
  if (!isRecord(value)) return value;
  const members = Object.entries(value).map(([key, member]) => [
    key,
    typeof member === 'string' && TEXT_KEYS.has(key) ? change(member) : mapText(member, change),
  ]);
  return Object.fromEntries(members);
}
