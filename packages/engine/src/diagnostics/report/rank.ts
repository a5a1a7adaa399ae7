import type { RuleContext } from '@aic/plugin-sdk';
import { mentions, wordsOf } from '../symptom.ts';
import type { Judged } from './tell-once.ts';

const CONFIDENCE = ['low', 'medium', 'high'];
/** These fit nearly any fault, so they count for less than a topic that names a resource. */
const VAGUE_TOPICS = ['slow', 'hang', 'service', 'process', 'container', 'logs'];
const NAMED = 4;

/** What explains the symptom first, then by severity. Nothing is left out. */
export function rank<Each extends Judged>(
  all: readonly Each[],
  { symptom, topics }: Pick<RuleContext, 'symptom' | 'topics'>,
): Each[] {
  const words = wordsOf(symptom);
  const relevance = (judged: Judged): number => {
    const names = [judged, ...judged.effects].flatMap(({ finding }) => [finding.subject, finding.culprit?.name ?? '']);
    const shared = new Set(judged.topics.filter((topic) => topics.includes(topic)));
    const weights = [...shared].map((topic) => (VAGUE_TOPICS.includes(topic) ? 1 : 2));
    const named = names.some(
      (name) => !topics.includes(name) && mentions(words, name.replace(/\.service$|^port /, '')),
    );
    return weights.reduce((total, weight) => total + weight, named ? NAMED : 0);
  };
  const scored = all.map((judged) => {
    const { severity, confidence = 'high' } = judged.finding;
    const isClosest = topics.includes(judged.topics[0] ?? '');
    const amongEquals = Number(severity === 'crit') * 10 + Number(isClosest) * 5 + CONFIDENCE.indexOf(confidence);
    return { judged, score: relevance(judged) * 100 + amongEquals };
  });
  return scored.sort((a, b) => b.score - a.score).map(({ judged }) => judged);
}
