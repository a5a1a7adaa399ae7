import { count } from '@aic/plugin-sdk/terminal/amounts';
import { formatTable } from '@aic/plugin-sdk/terminal/table';
import type { Similar } from '../incident/find-similar.ts';
import type { Evidence, Hypothesis, Meta } from '../store/records.ts';
import { momentsOf, type Timeline } from '../timeline/read-timeline.ts';
import { localTime, timeBetween } from '../times.ts';
import { headline } from '../words.ts';

const MAX_TITLE = 80;

export function describeList(incidents: readonly Meta[], limit: number): string[] {
  if (incidents.length === 0) return ['There is no incident yet. Open one: aic rca start TITLE'];
  const rows = incidents.slice(0, limit).map((meta) => {
    const { id, status, severity, updated_at, evidence_count, title } = meta;
    return [id, status, severity ?? '-', localTime(updated_at), String(evidence_count), headline(title, MAX_TITLE)];
  });
  const older = incidents.length - rows.length;
  return [
    ...formatTable([['ID', 'STATUS', 'SEV', 'UPDATED', 'EVIDENCE', 'TITLE'], ...rows]),
    ...(older > 0 ? [`… and ${older} more. --limit shows them.`] : []),
  ];
}

export function describeIncident(meta: Meta, folder: string): string[] {
  const after = (at: string | null | undefined): string | undefined =>
    at ? `${localTime(at)}, after ${timeBetween(meta.created_at, at)}` : undefined;
  const rows = Object.entries({
    incident: meta.id,
    title: meta.title,
    status: [meta.status, meta.severity, meta.confidential && 'confidential'].filter(Boolean).join(', '),
    host: meta.host,
    symptom: meta.symptom,
    opened: localTime(meta.created_at),
    mitigated: after(meta.mitigated_at),
    recovered: after(meta.fault_ended_at),
    closed: after(meta.closed_at),
    evidence: String(meta.evidence_count),
    folder,
  });
  return formatTable(rows.flatMap(([name, value]) => (value ? [[name, value]] : [])));
}

export function describeTimeline(timeline: Timeline): string[] {
  const { id, title, status } = timeline.incident;
  const rows = momentsOf(timeline).map(({ at, evidence, kind, text, detail }) => [
    localTime(at),
    evidence ? `[${evidence}]` : '',
    kind,
    detail ? `${text} (${detail})` : text,
  ]);
  const { length } = timeline.snapshots;
  return [
    `${id}: ${headline(title)} (${status})`,
    ...formatTable(rows),
    ...(length > 0 ? [`${count(length, 'snapshot')} of the host from around this time: aic snapshot list`] : []),
  ];
}

export function describeAdded(incident: string, { id, title, findings = [] }: Evidence): string[] {
  return [
    `Added ${id} to ${incident}: ${headline(title)}`,
    ...findings.map(({ severity, message }) => `  ${severity}  ${message}`),
  ];
}

export function describeEvidence({ id, at, kind, title, source, body }: Evidence): string[] {
  return [`[${id}] ${headline(title)}`, `${localTime(at)} · ${kind} · ${source}`, '', body.trimEnd()];
}

export function describeHypotheses(hypotheses: readonly Hypothesis[]): string[] {
  const side = (name: string, count: number, ids: readonly string[] = []): string =>
    [`${name} ${count}`, ...ids.map((id) => `[${id}]`)].join(' ');
  return formatTable(
    hypotheses.map(({ id, status, text, support, refute, supported_by, refuted_by }) => {
      return [id, status, side('for', support, supported_by), side('against', refute, refuted_by), text];
    }),
  );
}

export function describeSimilar(id: string, similar: readonly Similar[]): string[] {
  if (similar.length === 0) return [`No earlier incident is like ${id}.`];
  return similar.flatMap((other, index) => {
    const findings = other.shared_findings.map(({ rule_id, subject }) => `${rule_id} (${subject})`).join(', ');
    const rows = Object.entries({
      'same findings': findings,
      'same words': findings === '' && other.shared_words.join(', '),
      cause: other.cause,
      mitigated: other.mitigation,
      closed:
        other.closed_at && `after ${timeBetween(other.created_at, other.closed_at)}: ${other.resolution ?? 'no note'}`,
    }).flatMap(([name, value]) => (value ? [[`  ${name}`, value]] : []));
    return [
      ...(index > 0 ? [''] : []),
      `${other.id}: ${headline(other.title)} (${other.status})`,
      ...formatTable(rows),
    ];
  });
}
