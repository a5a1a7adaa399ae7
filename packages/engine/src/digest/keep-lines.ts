import type { OutputLine } from '@aic/plugin-sdk';
import { chooseEvidence } from './rank/evidence.ts';
import { readLines, type Reading } from './rank/reading.ts';
import { rankSuspects } from './rank/suspects.ts';
import type { ShapeMatcher } from './shapes/shape-matcher.ts';

const MAX_LINES = 400;
/** Room for the markers that excuse errors among the kept lines. */
const RESERVE = 60;
const HEAD = 10;
const TAIL = 50;
const RIVALS = 10;

/** Chooses at most 400 lines: the evidence and its context, the runners-up, the head and the tail. */
export function keepLines(lines: OutputLine[], matcher: ShapeMatcher): OutputLine[] {
  if (lines.length <= MAX_LINES) return lines;
  const readings = readLines(lines, matcher);
  const suspects = rankSuspects(readings);
  const { evidence } = chooseEvidence(readings, suspects);
  const kept = new Set<Reading>(evidence);
  const keep = (from: number, to: number): void => {
    for (const reading of readings.slice(Math.max(0, from), to)) if (kept.size < MAX_LINES - RESERVE) kept.add(reading);
  };

  const [lead] = evidence;
  if (lead) keep(lead.index - 40, lead.index + 41);
  keep(readings.length - TAIL, readings.length);
  keep(0, HEAD);
  for (const { index } of evidence) keep(index - 6, index + 11);
  for (const { index } of readings.filter(({ role }) => role === 'end').slice(0, 3)) keep(index - 10, index + 1);
  for (const { reading } of suspects.slice(0, RIVALS)) keep(reading.index - 3, reading.index + 6);
  if (!lead) keep(readings.length - 4 * TAIL, readings.length);

  // An error that was excused must not look guilty to whoever reads only these lines.
  for (const { reading, alibi } of suspects) {
    const witness = alibi?.witness;
    if (!witness || !kept.has(reading) || kept.has(witness)) continue;
    if (kept.size < MAX_LINES) kept.add(witness);
    else if (!evidence.includes(reading)) kept.delete(reading);
  }
  const ordered = [...kept].sort((a, b) => a.index - b.index).map(({ line, text }) => ({ line, text }));
  return withoutUsurpers(ordered, evidence, matcher);
}

/** Drops lines that would take the lead only because what showed them to be routine is gone. */
function withoutUsurpers(kept: OutputLine[], evidence: readonly Reading[], matcher: ShapeMatcher): OutputLine[] {
  let lines = kept;
  for (let round = 0; round < RIVALS; round++) {
    const [lead] = chooseEvidence(readLines(lines, matcher)).evidence;
    if (!lead || lead.line === evidence[0]?.line) break;
    if (evidence.some(({ line }) => line === lead.line) && lead.shape?.[0] !== 'logged') break;
    lines = lines.filter(({ line }) => line !== lead.line);
  }
  return lines;
}
