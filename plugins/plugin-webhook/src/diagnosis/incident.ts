import type { DiagnosisReport, Evidence, Host } from '@aic/plugin-sdk';
import type { Alert } from '../alerts/alert.ts';
import { levelOf } from '../alerts/severity.ts';
import { withHost } from '../wording.ts';

/** Returns the incident's id, if a plugin that keeps incidents is installed. */
export async function proposeIncident(host: Host, alert: Alert, report: DiagnosisReport): Promise<string | undefined> {
  const [opened] = await host.emit('incident.proposed', {
    key: keyOf(alert),
    title: titleOf(alert),
    source: sourceOf(alert),
    host: report.fact_source === null ? undefined : report.host,
    symptom: alert.summary ?? alert.name,
    severity: levelOf(alert.severity),
    startedAt: alert.startsAt,
    evidence: [alertEvidence(alert), ...diagnosisEvidence(alert, report)],
  });
  return opened?.incidentId;
}

export async function endFault(host: Host, alert: Alert): Promise<string | undefined> {
  const summary = `The alert ${titleOf(alert)} resolved.`;
  const [ended] = await host.emit('fault.ended', { key: keyOf(alert), source: sourceOf(alert), summary });
  return ended?.incidentId;
}

function alertEvidence(alert: Alert): Evidence {
  const { summary, severity, startsAt, url, labels } = alert;
  const facts = Object.entries({ summary, severity, started: startsAt, link: url, ...labels });
  const body = facts.flatMap(([key, value]) => (value === undefined ? [] : [`${key}: ${value}`])).join('\n');
  return { kind: 'observability', title: `alert ${titleOf(alert)}`, source: sourceOf(alert), body: body || alert.name };
}

function diagnosisEvidence(alert: Alert, report: DiagnosisReport): Evidence[] {
  const { host, fact_source, auto_findings: findings, evidence, analysis, bundle } = report;
  const source = sourceOf(alert);
  const title = `diagnosis of ${host}${fact_source === null ? '' : `, from ${fact_source}`}`;
  const listed = findings.map(({ severity, message }) => `- ${severity}: ${message}`).join('\n') || 'No findings.';
  const body = [listed, bundle && `Bundle: ${bundle}`, evidence].filter(Boolean).join('\n\n');
  const diagnosis: Evidence = { kind: 'diagnosis', title, source, body, findings };
  if (analysis === null) return [diagnosis];
  return [diagnosis, { kind: 'analysis', title: 'analysis by a model', source, body: analysis }];
}

function keyOf({ fingerprint }: Alert): string {
  return `alert:${fingerprint}`;
}

function titleOf({ name, host }: Alert): string {
  return withHost(name, host);
}

function sourceOf({ source }: Alert): string {
  return `webhook ${source}`;
}
