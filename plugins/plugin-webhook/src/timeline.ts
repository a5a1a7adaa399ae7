import type { Host, TimelineEntry, TimeRange } from '@aic/plugin-sdk';
import { alertTitle, type WebhookEvent } from './events/event.ts';
import { readEvents } from './events/read-log.ts';

/** When each alert fired and resolved. A sender repeats both, and only the first of each is an entry. */
export function alertEntries({ from, to }: TimeRange, host: Host): TimelineEntry[] {
  const told = new Map<string, string>();
  const entries: TimelineEntry[] = [];
  for (const event of readEvents(host)) {
    const { ts, source, fingerprint, starts_at, summary } = event;
    const verb = verbOf(event);
    if (verb === undefined || Date.parse(ts) < from.getTime() || Date.parse(ts) > to.getTime()) continue;
    const [alert, state] = [fingerprint ?? alertTitle(event), `${verb} ${starts_at ?? ''}`];
    if (told.get(alert) === state) continue;
    told.set(alert, state);
    entries.push({
      at: ts,
      kind: 'alert',
      title: `${alertTitle(event)} ${verb}, via ${source}`,
      detail: summary,
      host: event.host,
    });
  }
  return entries;
}

function verbOf({ action, id, alert }: WebhookEvent): string | undefined {
  if (!alert) return undefined;
  if (action === 'resolved') return 'resolved';
  // The Rust tool's lines have no id, and may begin at `diagnosing`.
  return action === 'received' || (action === 'diagnosing' && id === undefined) ? 'fired' : undefined;
}
