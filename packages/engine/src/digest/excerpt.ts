import type { OutputLine } from '@aic/plugin-sdk';
import type { Digest } from './digest.ts';
import { patternOf } from './patterns.ts';
import { clip } from './text/clip.ts';

const GAP = '…';
const EVIDENCE_WIDTH = 1000;
const CONTEXT_WIDTH = 300;
const MAX_REPEATS = 3;
/** GitHub Actions' stamp costs a model more than most lines do. Other prefixes stay: they say who spoke, and when. */
const RUNNER_STAMP = /^\d{4}-\d\d-\d\dT[\d:]{8}\.\d{7}Z /;

/**
 * Numbered lines for a model, in at most `maxChars` characters, with `…` where lines are left out. Room goes first to
 * the evidence, then to the lines around it and the end of the output.
 */
export function excerpt({ lines, evidence, totalLines }: Digest, maxChars: number): string {
  const whole = render(new Map(lines.map(({ line, text }) => [line, `${line}: ${text}`])), totalLines);
  if (lines.length === totalLines && whole.length <= maxChars) return whole;

  const rows = new Map<number, string>();
  const repeats = new Map<string, number>();
  let room = maxChars - GAP.length;
  const add = ({ line, text }: OutputLine, width: number): boolean => {
    const row = `${line}: ${clip(text.replace(RUNNER_STAMP, ''), width)}`;
    const neighbours = Number(rows.has(line - 1)) + Number(rows.has(line + 1));
    const cost = row.length + 1 + (1 - neighbours) * (GAP.length + 1);
    if (cost > room) return false;
    room -= cost;
    rows.set(line, row);
    return true;
  };

  for (const [rank, line] of evidence.entries())
    add(line, Math.min(EVIDENCE_WIDTH, rank === 0 ? room - 16 : Math.max(80, room / 3)));
  for (const line of byInterest(lines, evidence)) {
    if (rows.has(line.line)) continue;
    const pattern = patternOf(line.text);
    const seen = repeats.get(pattern) ?? 0;
    repeats.set(pattern, seen + 1);
    if (seen >= MAX_REPEATS && pattern.length > 12) continue;
    if (!add(line, CONTEXT_WIDTH) && room < 40) break;
  }
  return render(rows, totalLines);
}

function byInterest(lines: readonly OutputLine[], evidence: readonly OutputLine[]): OutputLine[] {
  const last = lines.at(-1)?.line ?? 0;
  const remoteness = ({ line }: OutputLine): number => {
    const fromEvidence = evidence.map(
      (anchor, rank) => (line > anchor.line ? line - anchor.line : 1.5 * (anchor.line - line)) * (rank === 0 ? 1 : 3),
    );
    // Whatever is far from all of these was kept for a reason of its own, so distance stops counting.
    return Math.min(...fromEvidence, 2 * (last - line) + 4, 8 * line + 20, 400);
  };
  return lines
    .map((line) => ({ line, remoteness: remoteness(line) }))
    .sort((a, b) => a.remoteness - b.remoteness || b.line.line - a.line.line)
    .map(({ line }) => line);
}

function render(rows: ReadonlyMap<number, string>, totalLines: number): string {
  const printed: string[] = [];
  let previous = 0;
  for (const [line, row] of [...rows].sort(([a], [b]) => a - b)) {
    if (line > previous + 1) printed.push(GAP);
    printed.push(row);
    previous = line;
  }
  if (previous > 0 && previous < totalLines) printed.push(GAP);
  return printed.join('\n');
}
