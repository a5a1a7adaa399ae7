import type { DiagnosisReport, Finding } from '@aic/plugin-sdk';
import type { ExpectedFinding, Scenario } from './scenario.ts';

/** A box shares these with the machine, so such a finding is true but not the scenario's. */
const MACHINE_WIDE = ['cpu.steal', 'memory.low', 'memory.swap', 'fd.host'];

/** Where a diagnosis differs from what the scenario made. `started` is its script's output: lines of pid and name. */
export function mistakes(scenario: Scenario, started: string, { auto_findings, probes }: DiagnosisReport): string[] {
  const findings = auto_findings.filter(({ rule_id }) => !MACHINE_WIDE.includes(rule_id));
  const pids = new Map([...started.matchAll(/^(\d+) (.*)$/gm)].map(([, pid, name]) => [name, Number(pid)]));
  const isMatch = ({ rule, culprit, says = '' }: ExpectedFinding, finding: Finding): boolean =>
    finding.rule_id === rule &&
    finding.culprit?.name === culprit &&
    // Of several processes of one name, any may be the busiest. The OOM killer numbers them as the machine does.
    (['cpu.hog', 'memory.oom-kill'].includes(rule) || finding.culprit.pid === (pids.get(culprit) ?? null)) &&
    `${finding.message} ${finding.suggested_followup ?? ''}`.includes(says);
  const matches = scenario.finds.map((expected) => findings.find((finding) => isMatch(expected, finding)));

  return [
    ...scenario.finds.filter((_, index) => !matches[index]).map((expected) => `missed: ${JSON.stringify(expected)}`),
    ...findings
      .filter((finding) => !matches.includes(finding))
      .map(({ rule_id, message, culprit }) => `not expected: ${rule_id}: ${message} ${JSON.stringify(culprit)}`),
    ...(scenario.symptom && matches[0] && matches[0] !== findings[0] ? ["the symptom's cause is not first"] : []),
    ...probes
      .filter(({ id, status }) => (scenario.probes?.[id] ?? status.replace(/error|timeout/, 'ok')) !== status)
      .map(({ id, status, detail }) => `probe ${id}: ${status} (${detail ?? ''})`),
  ];
}
