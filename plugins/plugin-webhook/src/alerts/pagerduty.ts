import { Refusal } from '../refusal.ts';
import type { Alert } from './alert.ts';
import { fieldsOf, firstText } from './fields.ts';
import { hostsIn, readAlert } from './read-alert.ts';
import { levelOf } from './severity.ts';

const STATUSES = new Map([
  ['incident.triggered', 'firing'],
  ['incident.reopened', 'firing'],
  ['incident.resolved', 'resolved'],
]);

/** A v3 event. Acknowledgements, notes, pings and the like hold no alert. */
export function pagerDutyAlerts(document: unknown): Alert[] {
  const event = fieldsOf(fieldsOf(document).event);
  const type = firstText([event.event_type]);
  if (type === undefined) throw new Refusal(400, 'The body has no event.event_type, as a PagerDuty v3 webhook does.');
  const status = STATUSES.get(type);
  if (status === undefined) return [];

  const data = fieldsOf(event.data);
  const priority = firstText([fieldsOf(data.priority).summary]);
  const details = { ...fieldsOf(fieldsOf(data.body).details), ...fieldsOf(data.custom_details) };
  const alert = readAlert('pagerduty', {
    status,
    title: firstText([data.title, data.summary]) ?? 'PagerDuty incident',
    fingerprint: data.id,
    severity: levelOf(priority) ? priority : data.urgency,
    labels: {
      service: fieldsOf(data.service).summary,
      ...hostsIn(data),
      ...hostsIn(details),
      ...fieldsOf(data.labels),
    },
    // An incident is created once, and may be reopened and resolved many times.
    startsAt: type === 'incident.triggered' ? data.created_at : event.occurred_at,
    generatorURL: data.html_url,
  });
  return alert ? [alert] : [];
}
