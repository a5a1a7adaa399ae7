import { hash } from 'node:crypto';
import type { Alert, Source } from './alert.ts';
import { fieldsOf, firstText, LONG, timeOf, type Fields } from './fields.ts';
import { hostInText } from './host-in-text.ts';
import { HOST_LABELS, namedHost } from './named-host.ts';

const MAX_LABELS = 40;
const OVER = /^(?:resolved?|ok|recovered|closed|normal|inactive)$/i;

/** One alert in Alertmanager's shape or the generic one. Undefined if nothing in it could serve as a name. */
export function readAlert(source: Source, item: Fields, group: Fields = {}): Alert | undefined {
  // Grafana's legacy alerts name their host only in the series that matched.
  const matched = fieldsOf(Array.isArray(item.evalMatches) && fieldsOf(item.evalMatches[0]).tags);
  const labels = { ...hostsIn(matched), ...hostsIn(item), ...fieldsOf(item.tags), ...fieldsOf(item.labels) };
  const common = fieldsOf(group.commonLabels);
  const notes = fieldsOf(item.annotations);
  const said = [notes.summary, item.summary, notes.message, item.message, notes.description, item.description];
  const name = firstText([labels.alertname, item.alertname, item.alert, item.ruleName, item.title, common.alertname]);
  const summary = firstText(said, LONG);
  if (name === undefined && summary === undefined && Object.keys(labels).length === 0) return undefined;

  const labelled = namedHost(labels) ?? namedHost(common);
  const host = labelled ?? hostInText([name, summary]);
  return {
    source,
    status: OVER.test(firstText([item.status, item.state, group.status]) ?? '') ? 'resolved' : 'firing',
    name: name ?? firstText(said) ?? 'unnamed alert',
    fingerprint: firstText([item.fingerprint]) ?? fingerprintOf([name ?? summary, host], labels),
    labels: keptLabels(labels),
    summary,
    severity: firstText([labels.severity, item.severity, common.severity]),
    host,
    ...(host !== labelled && { isHostGuessed: true }),
    startsAt: timeOf(item.startsAt),
    url: firstText([item.generatorURL, item.ruleUrl], LONG),
  };
}

/** A script may well put `host` beside the name, and not among the labels. */
export function hostsIn(item: Fields): Fields {
  return Object.fromEntries(HOST_LABELS.filter((label) => label in item).map((label) => [label, item[label]]));
}

/** A summary is left out, since it often holds the latest reading. */
function fingerprintOf(identity: readonly unknown[], labels: Fields): string {
  const pairs = Object.keys(labels)
    .sort()
    .map((key) => [key, firstText([labels[key]], Infinity)]);
  return hash('sha256', JSON.stringify([identity, pairs])).slice(0, 16);
}

function keptLabels(labels: Fields): Record<string, string> {
  const pairs = Object.entries(labels)
    .slice(0, MAX_LABELS)
    .map(([key, value]) => [firstText([key]), firstText([value])]);
  return Object.fromEntries(pairs.filter((pair): pair is [string, string] => !pair.includes(undefined)));
}
