import type { TimelineKind } from '@aic/plugin-sdk';

export const SEVERITIES = ['sev1', 'sev2', 'sev3', 'sev4'] as const;

export type Status = 'open' | 'mitigated' | 'closed';

/** `meta.json`. The optional keys are those that the Rust tool does not write. */
export interface Meta {
  id: string;
  title: string;
  status: Status;
  symptom: string | null;
  cwd: string | null;
  created_at: string;
  updated_at: string;
  evidence_count: number;
  severity: (typeof SEVERITIES)[number] | null;
  mitigated_at: string | null;
  closed_at: string | null;
  confidential?: boolean;
  /** The host that it is about, if that is not this one. */
  host?: string;
  /** When the fault began, if that was before the incident was opened. */
  started_at?: string;
  /** A hash of the key under which a monitor or an alert proposed it. */
  fault_key?: string;
  fault_ended_at?: string | null;
  /** The highest id ever given, and the size of `evidence.jsonl` then. While the size holds, a writer need not read it. */
  evidence_mark?: { last: number; bytes: number };
}

/** A line of `evidence.jsonl`. */
export interface Evidence {
  id: string;
  at: string;
  kind: 'lifecycle' | 'diagnosis' | 'timeline' | 'analysis' | 'note' | 'observability';
  title: string;
  source: string;
  body: string;
  tags: string[];
  findings?: KeptFinding[];
  /** What timeline sources told, which they will forget. */
  entries?: Entry[];
}

export type NewEvidence = Omit<Evidence, 'id' | 'at' | 'tags'> & { tags?: string[] };

export interface KeptFinding {
  rule_id: string;
  severity: string;
  host?: string;
  subject: string;
  message: string;
  culprit: string | null;
  followup: string | null;
}

/** A command, alert, change or measurement. */
export interface Entry {
  at: string;
  kind: TimelineKind;
  source: string;
  title: string;
  detail?: string;
  metrics?: Record<string, number>;
}

/** An item of `hypotheses.json`. */
export interface Hypothesis {
  id: string;
  text: string;
  status: 'proposed' | 'supported' | 'refuted' | 'confirmed' | 'rejected';
  support: number;
  refute: number;
  created_at: string;
  updated_at: string;
  supported_by?: string[];
  refuted_by?: string[];
}

/** What `rca start` and the changes of status are tagged with. */
export type Milestone = 'opened' | 'mitigated' | 'closed' | 'reopened' | 'recovered';

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
