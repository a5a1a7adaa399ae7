import { AicError, type Host } from '@aic/plugin-sdk';
import { fileOf } from './layout.ts';
import { damaged, readJson } from './read-file.ts';
import { isRecord, type Meta } from './records.ts';

const NULL_WHEN_ABSENT = ['symptom', 'cwd', 'severity', 'mitigated_at', 'closed_at'];

/** As stored, so perhaps sealed. Undefined while the incident is being made, since this file is written last. */
export function readMeta(host: Host, id: string): Meta | undefined {
  const file = fileOf(host, id, 'meta.json');
  const meta = readJson(file);
  if (meta === undefined) return undefined;
  if (!isRecord(meta)) throw damaged(file, 'it is not a JSON object');
  for (const key of ['title', 'status']) {
    if (typeof meta[key] !== 'string') throw damaged(file, `"${key}" is missing`);
  }
  for (const key of ['created_at', 'updated_at']) {
    if (Number.isNaN(Date.parse(String(meta[key])))) throw damaged(file, `"${key}" is not a time`);
  }
  for (const key of NULL_WHEN_ABSENT) meta[key] ??= null;
  meta.evidence_count ??= 0;
  // A folder that was copied or renamed is an incident of its own.
  meta.id = id;
  return meta as unknown as Meta;
}

export function requireMeta(host: Host, id: string): Meta {
  const meta = readMeta(host, id);
  if (meta) return meta;
  throw new AicError('rca.not-found', `${fileOf(host, id, 'meta.json')} is missing.`, {
    hint: 'The incident was purged, or its start was cut short. `aic rca status` lists the others.',
  });
}

export function writeMeta(host: Host, meta: Meta): Promise<void> {
  return host.store.writeJson(fileOf(host, meta.id, 'meta.json'), meta, { verbatim: true });
}
