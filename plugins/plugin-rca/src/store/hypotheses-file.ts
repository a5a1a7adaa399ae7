import type { Host } from '@aic/plugin-sdk';
import { fileOf } from './layout.ts';
import { reveal } from './protection.ts';
import { damaged, readJson } from './read-file.ts';
import { isRecord, type Hypothesis, type Meta } from './records.ts';

export function readHypotheses(host: Host, meta: Meta): Hypothesis[] {
  return reveal(host, meta, storedHypotheses(host, meta.id));
}

/** As stored, for a writer that changes one and leaves the rest alone. */
export function storedHypotheses(host: Host, id: string): Hypothesis[] {
  const file = fileOf(host, id, 'hypotheses.json');
  const list = readJson(file) ?? [];
  if (!Array.isArray(list)) throw damaged(file, 'it is not a JSON array');
  return list.map((item: unknown, index) => {
    if (!isRecord(item) || typeof item.id !== 'string' || typeof item.text !== 'string') {
      throw damaged(file, `item ${index + 1} has no "id" or no "text"`);
    }
    item.status ??= 'proposed';
    item.support ??= 0;
    item.refute ??= 0;
    return item as unknown as Hypothesis;
  });
}

export function writeHypotheses(host: Host, id: string, stored: readonly Hypothesis[]): Promise<void> {
  return host.store.writeJson(fileOf(host, id, 'hypotheses.json'), stored, { verbatim: true });
}
