import type { Finding } from '@aic/plugin-sdk';
import { count } from '@aic/plugin-sdk/terminal/amounts';

const TOLD_IN_FULL = 4;
const NAMED = 20;

/** The findings of one rule about one subject, the most telling first. */
export type SharedFault = [Finding, ...Finding[]];

/** Groups ranked findings. A group stands where its first finding did. */
export function sharedFaults(findings: readonly Finding[]): SharedFault[] {
  const faults = new Map<string, SharedFault>();
  for (const finding of findings) {
    const key = `${finding.rule_id} ${finding.subject}`;
    const fault = faults.get(key);
    if (fault) fault.push(finding);
    else faults.set(key, [finding]);
  }
  return [...faults.values()];
}

/** A fault as one finding, of the same size for ten hosts as for a thousand. */
export function tellShared([first, ...others]: SharedFault): Finding {
  if (others.length === 0) return { ...first, message: `${first.host}: ${first.message}` };
  const byMessage = new Map(others.map((other) => [other.message, other]));
  byMessage.delete(first.message);
  const differing = new Set([...byMessage.values()].slice(0, TOLD_IN_FULL));
  const rest = others.filter((other) => !differing.has(other)).map(({ host }) => host);
  const unnamed = rest.length > NAMED ? ` and ${rest.length - NAMED} more` : '';
  return {
    ...first,
    severity: others.some(({ severity }) => severity === 'crit') ? 'crit' : first.severity,
    message: `${count(others.length + 1, 'host')} share this. ${first.host}: ${first.message}`,
    evidence: [
      ...first.evidence,
      ...[...differing].map(({ host, message }) => `${host}: ${message}`),
      ...(rest.length > 0 ? [`also on ${rest.slice(0, NAMED).join(', ')}${unnamed}`] : []),
    ],
  };
}
