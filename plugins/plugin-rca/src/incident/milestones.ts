import type { Evidence, KeptFinding, Milestone } from '../store/records.ts';

export type CitedFinding = KeptFinding & { evidence: string };

/** The Rust tool does not tag its lifecycle evidence, so there the title tells. */
const TITLES: Record<Milestone, RegExp> = {
  opened: /\b(?:opened|created|started)\b/i,
  mitigated: /\bmitigated\b/i,
  closed: /\bclosed\b/i,
  reopened: /\breopened\b/i,
  recovered: /^fault ended$/,
};

/** The last evidence of a milestone. */
export function milestoneIn(evidence: readonly Evidence[], milestone: Milestone): Evidence | undefined {
  return evidence.findLast(
    ({ kind, tags, title }) => kind === 'lifecycle' && (tags.includes(milestone) || TITLES[milestone].test(title)),
  );
}

/** Each finding as it was first seen, in the order in which its diagnosis ranked it. */
export function findingsIn(evidence: readonly Evidence[]): CitedFinding[] {
  const first = new Map<string, CitedFinding>();
  for (const { id, findings } of evidence) {
    for (const finding of findings ?? []) {
      const key = `${finding.rule_id} ${finding.subject}`;
      if (!first.has(key)) first.set(key, { ...finding, evidence: id });
    }
  }
  return [...first.values()];
}
