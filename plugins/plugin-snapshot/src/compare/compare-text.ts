import type { Change, Comparison } from '@aic/plugin-sdk';

/** For a snapshot with no typed facts: the lines that came and went, section by section. */
export function compareText(earlier: string, later: string): Comparison {
  const [before, after] = [sectionsOf(earlier), sectionsOf(later)];
  const changes: Change[] = [];
  const report: string[] = [];
  for (const subject of new Set([...before.keys(), ...after.keys()])) {
    const [then, now] = [before.get(subject) ?? new Set<string>(), after.get(subject) ?? new Set<string>()];
    const removed = [...then].filter((line) => !now.has(line));
    const added = [...now].filter((line) => !then.has(line));
    if (removed.length + added.length > 0) report.push(`## ${subject}`);
    for (const [kind, sign, lines] of [
      ['text.removed', '-', removed],
      ['text.added', '+', added],
    ] as const) {
      for (const detail of lines) {
        changes.push({ kind, subject, detail, topics: [] });
        report.push(`${sign} ${detail}`);
      }
    }
  }
  return { changes, report: report.join('\n') || 'Nothing changed.' };
}

/** Columns shift as their numbers grow, so spacing does not count. */
function sectionsOf(body: string): Map<string, Set<string>> {
  let lines = new Set<string>();
  const sections = new Map([['snapshot', lines]]);
  for (const line of body.split('\n')) {
    const tidy = line.trim().replace(/\s+/g, ' ');
    if (line.startsWith('## ')) sections.set(tidy.slice(3), (lines = sections.get(tidy.slice(3)) ?? new Set()));
    else if (tidy !== '') lines.add(tidy);
  }
  return sections;
}
