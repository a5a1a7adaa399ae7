import type { StoredEntry } from '@aic/engine/audit/entry';
import { isTable } from '@aic/engine/config/toml-keys';
import { stripEscapes } from '@aic/plugin-sdk/terminal/escapes';

export function entryLine({ entry: { seq, ts, kind, data } }: StoredEntry): string {
  const fields = isTable(data)
    ? Object.entries(data).map(([key, value]) => `${key}=${JSON.stringify(value)}`)
    : [JSON.stringify(data)];
  const line = `${String(seq).padStart(5)}  ${ts}  ${kind}  ${fields.join(' ')}`;
  return stripEscapes(line.trimEnd()).replaceAll('\n', ' ');
}
