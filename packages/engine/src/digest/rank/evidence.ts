import { patternOf } from '../patterns.ts';
import { stateCause } from './cause.ts';
import { citesOwnCode, framesOf } from './citations.ts';
import { findLead } from './lead.ts';
import { after } from './neighbours.ts';
import type { Reading } from './reading.ts';
import { rankSuspects, type Suspect } from './suspects.ts';

const MAX_EVIDENCE = 5;
/** Below this score a line is more likely harmless than not. */
const CREDIBLE = 22;
const PLAUSIBLE = 35;
const COMPARISON =
  /^(?:E +|[-+#] )?(?:expected|received|actual|got|want|left|right|but was|which is|symbol|error)\b ?[:=]? /i;

export interface Findings {
  evidence: Reading[];
  cause: string | undefined;
}

/** The line to point at, then what a reader would want next, then other suspects in case the first is wrong. */
export function chooseEvidence(readings: readonly Reading[], suspects = rankSuspects(readings)): Findings {
  const credible = suspects.filter(({ score }) => score >= CREDIBLE);
  const [prime] = credible;
  if (!prime || !credible.some(({ witness, score }) => !witness || score >= 40))
    return { evidence: [], cause: undefined };

  const lead = findLead(readings, prime);
  const { reading, heading, related } = lead;
  const frame = citesOwnCode(reading) || heading ? undefined : framesOf(readings, reading).find(citesOwnCode);
  const details = detailsOf(readings, reading);
  const chosen = new Map<string, Reading>();
  const take = (candidates: readonly (Reading | undefined)[], upTo: number): void => {
    for (const candidate of candidates) {
      const key = candidate?.message ?? '';
      if (candidate && chosen.size < upTo && !chosen.has(key)) chosen.set(key, candidate);
    }
  };

  const rivals = diverse(credible.filter(({ score, reading }) => score >= PLAUSIBLE && reading.role !== 'verdict'));
  const others = rivals.map((rival) => findLead(readings, rival).reading);
  const verdict = credible.find(
    ({ reading: { role, line } }) => line > reading.line && (role === 'verdict' || role === 'end'),
  );
  take([reading, heading, related, prime.test, ...details, frame], MAX_EVIDENCE);
  take(others, MAX_EVIDENCE - 1);
  take([verdict?.reading, ...others], MAX_EVIDENCE);
  return { evidence: [...chosen.values()], cause: stateCause(readings, lead, { test: prime.test, frame, details }) };
}

/** Expected and actual values, and the like. */
function detailsOf(readings: readonly Reading[], error: Reading): Reading[] {
  const details: Reading[] = [];
  for (const next of after(readings, error, 8)) {
    if (next.role === 'test' || next.role === 'diagnostic' || next.role === 'verdict' || details.length === 2) break;
    if (COMPARISON.test(next.message)) details.push(next);
  }
  return details;
}

/** The best suspect of each shape comes before the second best of any. */
function diverse(suspects: readonly Suspect[]): Suspect[] {
  const patterns = new Set<string>();
  const shapes = new Map<unknown, number>();
  const ranked: { suspect: Suspect; merit: number }[] = [];
  for (const suspect of suspects) {
    const { message, shape } = suspect.reading;
    const pattern = patternOf(message);
    if (patterns.has(pattern)) continue;
    patterns.add(pattern);
    const earlier = shapes.get(shape) ?? 0;
    shapes.set(shape, earlier + 1);
    ranked.push({ suspect, merit: suspect.score - 15 * earlier });
  }
  return ranked
    .sort((a, b) => b.merit - a.merit)
    .slice(0, 2 * MAX_EVIDENCE)
    .map(({ suspect }) => suspect);
}
