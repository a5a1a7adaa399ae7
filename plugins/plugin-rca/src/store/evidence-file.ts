import { readFileSync, statSync } from 'node:fs';
import type { Host } from '@aic/plugin-sdk';
import { fileOf } from './layout.ts';
import { reveal } from './protection.ts';
import { unlessMissing } from './read-file.ts';
import { isRecord, type Evidence, type Meta } from './records.ts';

export function readEvidence(host: Host, meta: Meta): Evidence[] {
  const file = fileOf(host, meta.id, 'evidence.jsonl');
  return host.store.readJsonLines(file).flatMap((line) => {
    if (!isRecord(line) || typeof line.id !== 'string' || Number.isNaN(Date.parse(String(line.at)))) {
      host.log.warn(`${file}: a line with no id or time was skipped.`);
      return [];
    }
    for (const key of ['kind', 'title', 'source', 'body']) if (typeof line[key] !== 'string') line[key] = '';
    if (!Array.isArray(line.tags)) line.tags = [];
    return reveal(host, meta, line as unknown as Evidence);
  });
}

export function evidenceBytes(host: Host, id: string): number {
  return statSync(fileOf(host, id, 'evidence.jsonl'), { throwIfNoEntry: false })?.size ?? 0;
}

/** How much evidence there is, and the highest id ever used. The file is read only if it is not as aic last left it. */
export function tally(host: Host, { id, evidence_count, evidence_mark }: Meta): { count: number; last: number } {
  if (evidence_mark?.bytes === evidenceBytes(host, id)) return { count: evidence_count, last: evidence_mark.last };
  const text = unlessMissing(() => readFileSync(fileOf(host, id, 'evidence.jsonl'), 'latin1')) ?? '';
  let [count, last] = [0, Math.max(evidence_mark?.last ?? 0, evidence_count)];
  for (const line of text.split('\n')) {
    // A torn line keeps its id, in case someone mends it.
    const number = /"id"\s*:\s*"E(\d{1,15})"/.exec(line)?.[1];
    if (number === undefined) continue;
    last = Math.max(last, Number(number));
    if (isWhole(line.slice(line.indexOf('{')))) count++;
  }
  return { count, last };
}

function isWhole(line: string): boolean {
  try {
    return isRecord(JSON.parse(line));
  } catch {
    return false;
  }
}
