import { Refusal } from '../refusal.ts';
import type { Alert, Source } from './alert.ts';
import { fieldsOf, firstText, isFields, type Fields } from './fields.ts';
import { HOST_LABELS } from './named-host.ts';
import { pagerDutyAlerts } from './pagerduty.ts';
import { readAlert } from './read-alert.ts';

const MAX_ALERTS = 10_000;
const NO_ALERT = 'The body holds no alert. Send an "alerts" array, or an object with "alertname", "alert" or "title".';

/** The alerts in a request's body. Throws a `Refusal` that says what is wrong with it. */
export function parseAlerts(source: Source, body: Uint8Array): Alert[] {
  const document = parseJson(body);
  if (source === 'pagerduty') return pagerDutyAlerts(document);

  const items = itemsOf(document);
  if (items.length > MAX_ALERTS) throw new Refusal(413, `One request may hold ${MAX_ALERTS} alerts at most.`);
  const group = sharedFields(fieldsOf(document));
  const alerts = items.filter(isFields).flatMap((item) => readAlert(source, item, group) ?? []);
  if (alerts.length === 0 && items.length > 0) throw new Refusal(400, NO_ALERT);
  return alerts;
}

function parseJson(body: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(body));
  } catch (error) {
    const place = / at position \d+/.exec((error as Error).message)?.[0] ?? '';
    throw new Refusal(400, body.length === 0 ? 'The body is empty.' : `The body is not valid UTF-8 JSON${place}.`);
  }
}

function itemsOf(document: unknown): unknown[] {
  if (Array.isArray(document)) return document;
  const { alerts } = fieldsOf(document);
  return Array.isArray(alerts) ? alerts : [document];
}

/** What a group says of all its alerts. It is cut down once here, and not again for each of them. */
function sharedFields(group: Fields): Fields {
  const common = { ...group, ...fieldsOf(group.labels), ...fieldsOf(group.commonLabels) };
  const pairs = ['alertname', 'severity', ...HOST_LABELS].map((key) => [key, firstText([common[key]])] as const);
  return { status: firstText([group.status]), commonLabels: Object.fromEntries(pairs) };
}
