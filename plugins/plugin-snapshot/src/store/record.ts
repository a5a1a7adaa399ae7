import type { Finding, LevelChange, Observation } from '@aic/plugin-sdk';

/** A line of `snapshots.jsonl`. The keys after `memo` are absent from the Rust tool's. */
export interface Snapshot {
  schema_version: number;
  captured_at: string;
  host: string | null;
  cwd: string | null;
  /** `manual`, `periodic`, `compare` or `alert`, unless the user gave another. */
  kind: string;
  sections: string[];
  body: string;
  memo: string | null;
  facts?: Observation['facts'];
  findings?: Finding[];
  alert?: LevelChange;
}

export type Summary = Pick<Snapshot, 'captured_at' | 'kind' | 'sections' | 'host' | 'cwd' | 'memo'>;

export type Occasion = Pick<Snapshot, 'kind' | 'alert'> & { memo?: string };

export function toSnapshot({ at, facts, evidence, findings }: Observation, cwd: string, occasion: Occasion): Snapshot {
  const { kind, alert, memo = alert?.message } = occasion;
  return {
    schema_version: 1,
    captured_at: at,
    host: facts.host?.hostname ?? null,
    cwd,
    kind,
    sections: headingsOf(evidence),
    body: evidence,
    memo: memo || null,
    facts,
    findings,
    alert,
  };
}

/** Undefined for JSON that is no snapshot. What an old or edited record lacks is filled in. */
export function asSnapshot(value: unknown): Snapshot | undefined {
  const found = (value ?? {}) as Partial<Record<keyof Snapshot, unknown>>;
  const text = (field: unknown): string | null => (typeof field === 'string' ? field : null);
  if (Number.isNaN(Date.parse(text(found.captured_at) ?? ''))) return undefined;
  const body = text(found.body) ?? '';
  return {
    ...(value as Snapshot),
    host: text(found.host),
    cwd: text(found.cwd),
    kind: text(found.kind) ?? 'manual',
    sections: Array.isArray(found.sections) ? found.sections.map(String) : headingsOf(body),
    body,
    memo: text(found.memo),
  };
}

export function timeOf({ captured_at }: Pick<Snapshot, 'captured_at'>): number {
  return Date.parse(captured_at);
}

export function summaryOf({ captured_at, kind, sections, host, cwd, memo }: Snapshot): Summary {
  return { captured_at, kind, sections, host, cwd, memo };
}

function headingsOf(body: string): string[] {
  return [...body.matchAll(/^## (.+)$/gm)].map(([, heading = '']) => heading.trim());
}
