import type { Finding, Host, LevelChange, Observation } from '@aic/plugin-sdk';

const SOURCE = 'auto-rca';

export async function proposeIncident(
  host: Host,
  change: LevelChange,
  observation: Observation,
): Promise<string | undefined> {
  const { at, findings, evidence } = observation;
  const [opened] = await host.emit('incident.proposed', {
    key: keyOf(change),
    title: `${change.resource.replace(':', ' ')} is critical`,
    source: SOURCE,
    symptom: change.message,
    startedAt: at,
    evidence: [
      {
        kind: 'diagnosis',
        title: change.message,
        source: SOURCE,
        body: `${findings.map(({ severity, message }) => `- ${severity}: ${message}\n`).join('')}\n${evidence}`.trim(),
        findings: findings.filter((finding) => [finding, ...finding.effects].some((each) => isAbout(each, change))),
      },
    ],
  });
  return opened?.incidentId;
}

export async function endFault(host: Host, change: LevelChange): Promise<void> {
  await host.emit('fault.ended', { key: keyOf(change), source: SOURCE, summary: `Back to normal: ${change.message}` });
}

/** The same from every monitor, and for as long as the fault goes on. */
function keyOf({ resource }: LevelChange): string {
  return `monitor:${resource}`;
}

/** The report takes its probable cause from the findings, so those of another fault stay in the body alone. */
function isAbout({ subject, rule_id }: Pick<Finding, 'subject' | 'rule_id'>, { resource }: LevelChange): boolean {
  return resource.endsWith(`:${subject}`) || rule_id.includes(resource);
}
