import { patternOf } from '../patterns.ts';
import type { Role } from '../shapes/shape.ts';
import { toolOf } from '../text/speech.ts';
import { stateCause } from './cause.ts';
import { citesOwnCode, framesOf } from './citations.ts';
import { detailsOf, nameOf } from './details.ts';
import { findLead, type Lead } from './lead.ts';
import { after } from './neighbours.ts';
import { isFreshRemark } from './promotions.ts';
import type { Reading } from './reading.ts';
import { rankSuspects, type Suspect } from './suspects.ts';

const MAX_EVIDENCE = 5;
/** Below this score a line is more likely harmless than not. */
const CREDIBLE = 22;
/** A rival is shown if its score is this high, and not this far behind the best. */
const PLAUSIBLE = 33;
const FAR_BEHIND = 37;
const SAME_SHAPE = 15;
const OUTRIGHT: readonly (Role | undefined)[] = ['diagnostic', 'exception', 'error'];

export interface Findings {
  evidence: Reading[];
  cause: string | undefined;
}

/** The line to point at, then what a reader would want next, then other suspects in case the first is wrong. */
export function chooseEvidence(readings: readonly Reading[], suspects = rankSuspects(readings)): Findings {
  const credible = suspects.filter(({ score }) => score >= CREDIBLE);
  const prime = credible.find(({ alibi }) => !alibi?.firm);
  return prime ? findingsFor(readings, prime, credible) : { evidence: [], cause: undefined };
}

/** For an output that ends well: the plainest error before that, in case the command is known to have failed. */
export function chooseOutlived(readings: readonly Reading[]): Findings | undefined {
  const prime = rankSuspects(readings).find(
    ({ reading: { role }, alibi }) => OUTRIGHT.includes(role) && alibi?.witness.role === 'success',
  );
  return prime && findingsFor(readings, prime, []);
}

function findingsFor(readings: readonly Reading[], prime: Suspect, credible: readonly Suspect[]): Findings {
  const lead = findLead(readings, prime);
  const { reading, heading, related } = lead;
  const test = nameOf(readings, prime.test);
  const details = detailsOf(readings, reading);
  const frame = ownFrame(readings, lead);
  const promotion = after(readings, reading, 60).find(({ role }) => role === 'promotion');
  const ending = readings.findLast(({ message }) => message !== '');
  const remark =
    (ending?.role === 'parting' || ending?.role === 'error') &&
    (isFreshRemark(reading, ending) || isAnotherTool(reading, ending)) &&
    !details.includes(ending)
      ? ending
      : undefined;
  const rivals = rivalsOf(prime, credible).map((rival) => findLead(readings, rival).reading);
  const verdicts = readings.filter(({ role, line }) => line > reading.line && (role === 'verdict' || role === 'end'));
  const finalVerdict = verdicts.find(({ role }) => role === 'end') ?? verdicts.at(-1);

  const chosen = new Map<string, Reading>();
  const take = (candidates: readonly (Reading | undefined)[], upTo: number): void => {
    for (const candidate of candidates) {
      if (!candidate || chosen.size >= upTo) continue;
      const gist = candidate.message.replace(/^error: /, '');
      if (!chosen.has(gist)) chosen.set(gist, candidate);
    }
  };
  take([reading, heading, related, test.at(-1), ...details, frame, promotion, remark], MAX_EVIDENCE);
  take(rivals, MAX_EVIDENCE - 1);
  take([verdicts[0], ...rivals, finalVerdict], MAX_EVIDENCE);
  const verdict = reading.role === 'parting' ? verdicts[0] : reading.shape?.[0] === 'warning' ? promotion : undefined;
  return { evidence: [...chosen.values()], cause: stateCause(lead, { test, frame, details, verdict, remark }) };
}

/** Of two tools that failed one after the other, either may be the one that mattered. */
function isAnotherTool(error: Reading, ending: Reading): boolean {
  const [first, second] = [toolOf(error.message), toolOf(ending.message)];
  return ending.role === 'error' && first !== undefined && second !== undefined && first !== second;
}

/** The innermost place in the user's own code, unless the error already names one. */
function ownFrame(readings: readonly Reading[], { reading, heading, related }: Lead): Reading | undefined {
  if (citesOwnCode(reading) || (heading && citesOwnCode(heading))) return undefined;
  if (reading.role === 'verdict' || reading.role === 'end') return undefined;
  return [reading, ...(related ? [related] : [])].flatMap((error) => framesOf(readings, error)).find(citesOwnCode);
}

/** Other suspects worth a look. The best of each shape tends to come before the second best of any. */
function rivalsOf(prime: Suspect, suspects: readonly Suspect[]): Suspect[] {
  const patterns = new Set<string>();
  const shapes = new Map<unknown, number>();
  const ranked: { suspect: Suspect; merit: number }[] = [];
  for (const suspect of suspects) {
    if (suspect.score < Math.max(PLAUSIBLE, prime.score - FAR_BEHIND)) break;
    const { message, shape } = suspect.reading;
    const pattern = patternOf(message);
    if (patterns.has(pattern) || (suspect.alibi && suspect.score < 40 && prime.score > 60)) continue;
    patterns.add(pattern);
    const earlier = shapes.get(shape) ?? 0;
    shapes.set(shape, earlier + 1);
    ranked.push({ suspect, merit: suspect.score - SAME_SHAPE * earlier });
  }
  return ranked
    .sort((a, b) => b.merit - a.merit)
    .slice(0, 2 * MAX_EVIDENCE)
    .map(({ suspect }) => suspect);
}
