import type { Host } from '@aic/plugin-sdk';
import { listIncidents, orWarn } from '../store/catalog.ts';
import { readEvidence } from '../store/evidence-file.ts';
import { readHypotheses } from '../store/hypotheses-file.ts';
import type { KeptFinding, Meta } from '../store/records.ts';
import { findingsIn, milestoneIn } from './milestones.ts';

const FILLER = new Set('a an and are at for from in incident is it not of on or the to was with again'.split(' '));
const MIN_WORD_OVERLAP = 0.5;

export interface Similar extends Pick<Meta, 'id' | 'title' | 'status' | 'created_at' | 'closed_at' | 'confidential'> {
  /** From 1 up for shared findings, and below 1 for shared words alone. */
  score: number;
  shared_findings: Pick<KeptFinding, 'rule_id' | 'subject'>[];
  shared_words: string[];
  /** Its confirmed hypothesis, and the notes given to `rca mitigate` and `rca close`. */
  cause: string | null;
  mitigation: string | null;
  resolution: string | null;
}

/** Earlier incidents like this one, the closest first. */
export function findSimilar(host: Host, meta: Meta): Similar[] {
  const findings = findingsIn(readEvidence(host, meta));
  return listIncidents(host)
    .filter(({ id, created_at }) => id !== meta.id && Date.parse(created_at) <= Date.parse(meta.created_at))
    .flatMap((other) => orWarn(host, () => compare(host, meta, findings, other)) ?? [])
    .sort((a, b) => b.score - a.score || Number(b.status === 'closed') - Number(a.status === 'closed'));
}

function compare(host: Host, meta: Meta, ours: readonly KeptFinding[], other: Meta): Similar | undefined {
  const evidence = readEvidence(host, other);
  const theirs = findingsIn(evidence);
  const shared = sharedFindings(ours, theirs);
  const [ourWords, theirWords] = [wordsIn(meta), wordsIn(other)];
  const shared_words = [...ourWords].filter((word) => theirWords.has(word));
  const overlap = (2 * shared_words.length) / (ourWords.size + theirWords.size || 1);
  // Words decide only where findings cannot: two diagnoses that share nothing are of different faults.
  const isUndiagnosed = ours.length === 0 || theirs.length === 0;
  if (shared.length === 0 && !(isUndiagnosed && overlap >= MIN_WORD_OVERLAP)) return undefined;

  const { id, title, status, created_at, closed_at, confidential } = other;
  const score = shared.reduce((sum, { weight }) => sum + weight, overlap * 0.9);
  return {
    ...{ id, title, status, created_at, closed_at, confidential, score: Math.round(score * 100) / 100 },
    shared_findings: shared.map(({ finding: { rule_id, subject } }) => ({ rule_id, subject })),
    shared_words,
    cause: readHypotheses(host, other).find((hypothesis) => hypothesis.status === 'confirmed')?.text ?? null,
    mitigation: (status !== 'open' && milestoneIn(evidence, 'mitigated')?.body) || null,
    resolution: (status === 'closed' && milestoneIn(evidence, 'closed')?.body) || null,
  };
}

/** One for each rule, so that a noisy one does not decide. The finding that leads both diagnoses counts double. */
function sharedFindings(
  ours: readonly KeptFinding[],
  theirs: readonly KeptFinding[],
): { finding: KeptFinding; weight: number }[] {
  const best = new Map<string, { finding: KeptFinding; weight: number }>();
  for (const finding of theirs) {
    for (const own of ours) {
      const weight = likeness(own, finding) * (own === ours[0] && finding === theirs[0] ? 2 : 1);
      if (weight > (best.get(finding.rule_id)?.weight ?? 0)) best.set(finding.rule_id, { finding, weight });
    }
  }
  return [...best.values()];
}

function likeness(a: KeptFinding, b: KeptFinding): number {
  if (a.rule_id !== b.rule_id) return 0;
  return 1 + Number(a.subject === b.subject) + Number(a.culprit !== null && a.culprit === b.culprit);
}

function wordsIn({ title, symptom }: Meta): Set<string> {
  const words = `${title} ${symptom ?? ''}`.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
  return new Set(words.filter((word) => !FILLER.has(word)));
}
