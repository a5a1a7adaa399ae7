import type { Host } from '@aic/plugin-sdk';
import type { LogLine } from '../queries/answer.ts';

const LONGEST_PATTERN = 400;
const MOST_WORDS = 40;
/** Patterns that differ in one word are one pattern, once that word has taken this many values. */
const VARIANTS = 5;
/** Enough to learn which words vary, at a bounded cost where no two lines are alike. */
const MOST_STUDIED = 2000;
const TROUBLE =
  /\b(?:err(?:or)?|fatal|crit(?:ical)?|panic|fail(?:ed|ure)?|warn(?:ing)?|refused|denied|timeout|timed out|killed)\b|exception/i;
const LEVEL_LABELS = ['level', 'detected_level', 'log.level', 'severity'];

export interface LogPattern {
  /** With `<*>` for what varies, and with no secret. */
  pattern: string;
  /** Oldest first. */
  lines: LogLine[];
  /** It reads like an error or a warning. */
  troubled: boolean;
}

/** Groups lines that differ only in what varies, the commonest first. */
export function foldLines(host: Host, lines: readonly LogLine[]): LogPattern[] {
  const wordsOfLines = lines.map(({ text }) => wordsOf(host, text));
  const variants = new Map<string, Set<string>>();
  const distinct = new Map(wordsOfLines.map((words) => [words.join(' '), words]));
  for (const words of [...distinct.values()].slice(0, MOST_STUDIED)) {
    for (const [index, word] of words.entries()) {
      const frame = frameOf(words, index);
      variants.set(frame, (variants.get(frame) ?? new Set<string>()).add(word));
    }
  }

  const patterns = new Map<string, LogPattern>();
  for (const [number, line] of lines.entries()) {
    const words = wordsOfLines[number] ?? [];
    const varying = words.findIndex(
      (word, index) =>
        words.length > 2 && !TROUBLE.test(word) && (variants.get(frameOf(words, index))?.size ?? 0) >= VARIANTS,
    );
    const pattern = varying === -1 ? words.join(' ') : frameOf(words, varying);
    const troubled = TROUBLE.test(`${pattern} ${LEVEL_LABELS.map((label) => line.labels[label]).join(' ')}`);
    const key = `${String(troubled)} ${pattern}`;
    const known = patterns.get(key) ?? { pattern, lines: [], troubled };
    known.lines.push(line);
    patterns.set(key, known);
  }
  return [...patterns.values()].sort((a, b) => b.lines.length - a.lines.length);
}

function wordsOf(host: Host, text: string): string[] {
  // Secrets go first: with its digits folded, a key would no longer be known for one.
  const pattern = host.patternOf(host.forTerminal(text).slice(0, LONGEST_PATTERN));
  const folded = pattern.replace(/(?:[a-z]|<\*>)+/gi, (word) => (word.includes('<*>') ? '<*>' : word));
  return folded.split(/\s+/, MOST_WORDS);
}

function frameOf(words: readonly string[], index: number): string {
  return words.with(index, '<*>').join(' ');
}
