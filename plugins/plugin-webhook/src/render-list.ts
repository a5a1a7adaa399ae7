import type { Host } from '@aic/plugin-sdk';
import { formatTable } from '@aic/plugin-sdk/terminal/table';
import { isAccepted, restored, type WebhookEvent } from './events/event.ts';

const HEADINGS = ['TIME', 'SOURCE', 'ALERT', 'SEVERITY', 'HOST', 'OUTCOME'];
const NAME_WIDTH = 60;

interface Row {
  event: WebhookEvent;
  count: number;
}

/** The newest `limit` rows, oldest first: one for each accepted alert, with its latest outcome. */
export function renderList(host: Host, events: readonly WebhookEvent[], limit: number): string {
  const all = rowsOf(events);
  if (all.length === 0) return 'No alert has arrived. `aic doctor` says whether aicd is listening for them.';
  const rows = restored(host, all.slice(Math.max(0, all.length - limit)));
  const [heading = '', ...lines] = formatTable([HEADINGS, ...rows.map(cellsOf)]);
  return [
    heading,
    ...rows.flatMap(({ event }, index) => [lines[index], ...detailsOf(event)]),
    ...(rows.length < all.length ? [`The newest ${rows.length} of ${all.length}.`] : []),
  ].join('\n');
}

/** Repeats and refusals of one kind share a row until the next alert is accepted. */
function rowsOf(events: readonly WebhookEvent[]): Row[] {
  const rows: Row[] = [];
  const alerts = new Map<string | undefined, Row>();
  const repeats = new Map<string, Row>();
  for (const event of events) {
    const kind = `${event.action} ${event.source} ${event.reason ?? ''}`;
    const known = isAccepted(event) ? alerts.get(event.id) : repeats.get(kind);
    if (known && isAccepted(event)) known.event = { ...event, ts: known.event.ts };
    else if (known) addRepeat(known, event);
    else {
      const row = { event, count: 1 };
      rows.push(row);
      if (event.id !== undefined) alerts.set(event.id, row);
      if (isAccepted(event)) repeats.clear();
      else repeats.set(kind, row);
    }
  }
  return rows;
}

function addRepeat(row: Row, { alert }: WebhookEvent): void {
  row.count++;
  if (alert !== row.event.alert) row.event = { ...row.event, alert: '(several)', severity: null };
}

function cellsOf({ event: { ts, source, alert, severity, host, action }, count }: Row): string[] {
  // Swedish dates are ISO's, here in the user's own zone.
  const time = new Date(ts).toLocaleString('sv-SE');
  const outcome = count > 1 ? `${action} ×${count}` : action;
  const name = alert && alert.length > NAME_WIDTH ? `${alert.slice(0, NAME_WIDTH - 1)}…` : alert;
  return [time, source, name ?? '-', severity ?? '-', host ?? '-', outcome];
}

/** The first finding need not be the alert's cause, and its label claims no more. */
function detailsOf({ host, looked_at, finding, bundle, incident, reason }: WebhookEvent): string[] {
  const assumed = host === undefined && looked_at && `${looked_at} (this host), since the alert has no host label`;
  const details = Object.entries({ 'looked at': assumed, 'first finding': finding, bundle, incident, reason });
  return formatTable(details.flatMap(([label, text]) => (text ? [['', label, text]] : [])));
}
