import { createHmac } from 'node:crypto';
import { canonicalMember } from './canonical-json.ts';

/** Something that happened, before it has a place in the chain. */
export interface AuditEvent {
  ts: string;
  kind: string;
  data: Record<string, unknown>;
}

/** A place in the chain. */
export interface Link {
  seq: number;
  line_hash: string;
}

export interface AuditEntry extends Link {
  ts: string;
  kind: string;
  data: unknown;
  prev_hash: string;
}

/** An entry with its stored text, which alone has the numbers as they were written. */
export interface StoredEntry {
  entry: AuditEntry;
  text: string;
}

export const BEFORE_FIRST: Link = { seq: -1, line_hash: '0'.repeat(64) };

export function hmac(key: Buffer, text: string): string {
  return createHmac('sha256', key).update(text).digest('hex');
}

export function signEvent(key: Buffer, previous: Link, { ts, kind, data }: AuditEvent): StoredEntry {
  const unsigned = { seq: previous.seq + 1, ts, kind, data, prev_hash: previous.line_hash };
  const entry = { ...unsigned, line_hash: lineHash(key, unsigned, JSON.stringify(unsigned)) };
  return { entry, text: JSON.stringify(entry) };
}

export function isSignedBy(key: Buffer, { entry, text }: StoredEntry): boolean {
  try {
    return entry.line_hash === lineHash(key, entry, text);
  } catch {
    // Nested more deeply than the stack allows, which no writer does.
    return false;
  }
}

/** `torn` is what a writer that died leaves behind: the start of a line, or the zeros of a block that never reached the disk. */
export function parseEntry(text: string): StoredEntry | 'torn' | 'foreign' {
  try {
    const entry: unknown = JSON.parse(text);
    return isEntry(entry) ? { entry, text } : 'foreign';
  } catch {
    return /^[{\0]/.test(text) ? 'torn' : 'foreign';
  }
}

function isEntry(value: unknown): value is AuditEntry {
  const { seq, ts, kind, prev_hash, line_hash } = (value ?? {}) as Record<string, unknown>;
  return Number.isSafeInteger(seq) && [ts, kind, prev_hash, line_hash].every((field) => typeof field === 'string');
}

function lineHash(key: Buffer, { seq, ts, kind, prev_hash }: Omit<AuditEntry, 'line_hash'>, text: string): string {
  return hmac(key, [seq, ts.replace(/Z$/, '+00:00'), kind, canonicalMember(text, 'data'), prev_hash].join('|'));
}
