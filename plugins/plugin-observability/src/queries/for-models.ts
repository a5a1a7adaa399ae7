import type { Host } from '@aic/plugin-sdk';
import { logDigest } from '../logs/log-digest.ts';
import { seriesDigest } from '../series/series-digest.ts';
import { someOf } from '../wording.ts';
import type { Answer, NamesAnswer } from './answer.ts';
import { redactedClip } from './redacted-clip.ts';
import { caveatsOf, isEmpty, scopeOf } from './scope.ts';

const ROOM_FOR_NAMES = 5000;
const VALUES_TOLD = 12;

/** An answer as a summary of a few thousand characters, whatever its size. */
export async function forModels(host: Host, answer: Answer): Promise<string> {
  const opening = [scopeOf(answer), ...caveatsOf(answer, (text) => host.forTerminal(text))];
  return [...opening, ...(await bodyOf(host, answer))].join('\n');
}

async function bodyOf(host: Host, answer: Answer): Promise<string[]> {
  if (isEmpty(answer)) {
    return answer.kind === 'names' ? [] : ['A wrong name gives the same result, so check the names by discovery.'];
  }
  if (answer.kind === 'series') return seriesDigest(host, answer);
  return answer.kind === 'logs' ? logDigest(host, answer.lines) : namesDigest(host, answer);
}

async function namesDigest(host: Host, { names, of }: NamesAnswer): Promise<string[]> {
  const size = names.reduce((total, { name }) => total + name.length + 1, 0);
  const families = size > ROOM_FOR_NAMES && !of.startsWith('values') ? [familiesOf(names)] : [];
  const lines: string[] = [];
  let used = families.join().length;
  for (const { name, details } of names) {
    const line = await redactedClip(host, details.length > 0 ? `${name}: ${someOf(details, VALUES_TOLD)}` : name, 400);
    if ((used += line.length + 1) > ROOM_FOR_NAMES) break;
    lines.push(line);
  }
  const left = names.length - lines.length;
  return [...lines, ...(left > 0 ? [`${left} more are left out. Narrow the search.`, ...families] : [])];
}

/** An alphabetical list that is cut would hide whole exporters. */
function familiesOf(names: NamesAnswer['names']): string {
  const counts = new Map<string, number>();
  for (const { name } of names) {
    const family = /^[a-z\d]{1,30}[_.:-]/i.exec(name)?.[0];
    if (family) counts.set(family, (counts.get(family) ?? 0) + 1);
  }
  const largest = [...counts].sort(([, a], [, b]) => b - a).map(([family, number]) => `${family}* (${number})`);
  return `By prefix: ${someOf(largest, 80)}`;
}
