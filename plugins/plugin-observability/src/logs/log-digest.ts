import type { Host } from '@aic/plugin-sdk';
import { commonLabels, selector, without, type Labels } from '../labels.ts';
import type { LogLine } from '../queries/answer.ts';
import { redactedClip } from '../queries/redacted-clip.ts';
import { count, moment } from '../wording.ts';
import { foldLines, type LogPattern } from './patterns.ts';

const LINES_TOLD_WHOLE = 10;
const MOST_PATTERNS = 15;
/** So that a flood of harmless lines is seen, and yet cannot hide a rare error. */
const COMMONEST_KEPT = 4;
const ROOM = 3600;
const LONGEST_LABELS = 160;

/** Lines for a model: a few as they are, and more as patterns with counts. */
export async function logDigest(host: Host, lines: readonly LogLine[]): Promise<string[]> {
  const common = lines.length > 1 ? commonLabels(lines.map(({ labels }) => labels)) : {};
  const labelsOf = async (labels: Labels, length: number): Promise<string> =>
    Object.keys(labels).length > 0 ? ` ${await redactedClip(host, selector(labels), length)}` : '';
  const told = Object.keys(common).length > 0 ? [`All have${await labelsOf(common, 2 * LONGEST_LABELS)}`] : [];
  const quote = async ({ text, labels }: LogLine, among: number): Promise<string> =>
    (await redactedClip(host, text, ROOM / among)) +
    (await labelsOf(without(labels, common), Math.max(LONGEST_LABELS, ROOM / among / 2)));

  if (lines.length <= LINES_TOLD_WHOLE) {
    for (const line of lines) told.push(`${timeOf(line)} ${await quote(line, lines.length)}`);
    return told;
  }

  const patterns = foldLines(host, lines);
  const chosen = choose(patterns);
  told.push(`${count(patterns.length, 'pattern')}, each with its count and its newest line:`);
  for (const { lines: alike } of chosen) {
    const [first, last] = [alike[0], alike.at(-1)] as [LogLine, LogLine];
    const when = alike.length > 1 ? `${timeOf(first)} to ${timeOf(last)}, like` : `at ${timeOf(last)}`;
    told.push(`${count(alike.length, 'line')} ${when}: ${await quote(last, chosen.length)}`);
  }
  const others = lines.length - chosen.reduce((total, pattern) => total + pattern.lines.length, 0);
  if (others > 0)
    told.push(
      `${count(others, 'line')} in ${count(patterns.length - chosen.length, 'other pattern')}. Filter to see them.`,
    );
  return told;
}

function choose(patterns: readonly LogPattern[]): LogPattern[] {
  const preferred = [...patterns.slice(0, COMMONEST_KEPT), ...patterns.filter(({ troubled }) => troubled), ...patterns];
  const chosen = new Set([...new Set(preferred)].slice(0, MOST_PATTERNS));
  return patterns.filter((pattern) => chosen.has(pattern));
}

function timeOf({ at }: LogLine): string {
  return at === undefined ? 'an unknown time' : moment(at);
}
