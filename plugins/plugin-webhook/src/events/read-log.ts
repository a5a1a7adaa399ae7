import { join } from 'node:path';
import { AicError, type Host } from '@aic/plugin-sdk';
import { fieldsOf } from '../alerts/fields.ts';
import type { WebhookEvent } from './event.ts';

export interface LogFiles {
  current: string;
  /** The current one as it was at the last rotation. */
  previous: string;
  /** What is kept from before that. */
  archive: string;
  lock: string;
}

export function logFiles(host: Host): LogFiles {
  const base = join(host.store.folders.state, 'webhook-events');
  return { current: `${base}.jsonl`, previous: `${base}.jsonl.1`, archive: `${base}.jsonl.2`, lock: `${base}.lock` };
}

/** Oldest first, and still redacted. */
export function readEvents(host: Host): WebhookEvent[] {
  const { archive, previous, current } = logFiles(host);
  return [archive, previous, current].flatMap((file) => eventsIn(host, file));
}

export function eventsIn(host: Host, file: string): WebhookEvent[] {
  try {
    return host.store.readJsonLines(file).filter(isEvent);
  } catch (cause) {
    throw new AicError('webhook.unreadable', `${file} cannot be read: ${(cause as Error).message}.`, {
      hint: 'Make it a file that you own, or move it aside.',
      cause,
    });
  }
}

/** The events in part of a file, one at a time, so that those not kept take no memory. Torn lines are passed over. */
export function* parseEvents(text: string): Generator<WebhookEvent> {
  for (const [line] of text.matchAll(/[^\n]+/g)) {
    const value = parseLine(line);
    if (isEvent(value)) yield value;
  }
}

function parseLine(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

function isEvent(value: unknown): value is WebhookEvent {
  const { ts, action, source } = fieldsOf(value);
  return typeof action === 'string' && typeof source === 'string' && typeof ts === 'string' && Date.parse(ts) > 0;
}
