import type { Host } from '@aic/plugin-sdk';
import type { Alert, Source } from '../alerts/alert.ts';
import type { Job } from '../queue/journal.ts';
import { withHost } from '../wording.ts';

export type Action =
  | 'received'
  | 'diagnosing'
  | 'diagnosed'
  | 'other_host'
  | 'failed'
  | 'resolved'
  | 'deduped'
  | 'rate_limited'
  | 'no_firing_alerts'
  | 'unauthorized';

/** What came of the work on an alert. */
export interface Outcome {
  action: Action;
  bundle?: string;
  incident?: string;
  /** The host that the findings are of. */
  looked_at?: string;
  /** The finding that ranked first. */
  finding?: string;
  /** The backend that another host's facts came from. */
  fact_source?: string;
  /** Why it failed or was refused, or what part is missing. */
  reason?: string;
}

/** A line of the event log. The Rust tool's lines have the keys up to `fingerprint`. */
export interface WebhookEvent extends Outcome {
  ts: string;
  source: string;
  alert?: string | null;
  severity?: string | null;
  fingerprint?: string | null;
  /** Shared by the events of one accepted alert. */
  id?: string;
  host?: string;
  summary?: string;
  starts_at?: string;
}

export function requestEvent(action: Action, source: Source): WebhookEvent {
  return { ts: new Date().toISOString(), source, action, alert: null, severity: null, fingerprint: null };
}

/** For an alert that is dropped. A storm has thousands, and each address in them would cost a write to the vault. */
export function briefEvent(action: Action, { source, name, severity, fingerprint }: Alert): WebhookEvent {
  return { ...requestEvent(action, source), alert: name, severity: severity ?? null, fingerprint };
}

export function jobEvent(action: Action, { id, alert }: Job): WebhookEvent {
  const summary = action === 'received' ? alert.summary : undefined;
  return { ...briefEvent(action, alert), id, host: alert.host, summary, starts_at: alert.startsAt };
}

/** Whether it is about an alert that was taken, and not one of the repeats and refusals that a storm is made of. */
export function isAccepted({ action, alert }: WebhookEvent): boolean {
  return Boolean(alert) && action !== 'deduped' && action !== 'rate_limited';
}

/** `DiskFull on web-1 (critical)` */
export function alertTitle({ alert, host, severity }: WebhookEvent): string {
  return [withHost(alert ?? '', host), severity && `(${severity})`].filter(Boolean).join(' ');
}

/** With real values in place of aliases, and nothing that could steer a terminal. */
export function restored<Value extends object>(host: Host, value: Value): Value {
  const restore = (_: string, member: unknown): unknown =>
    typeof member === 'string' ? host.forTerminal(member) : member;
  return JSON.parse(JSON.stringify(value), restore) as Value;
}
