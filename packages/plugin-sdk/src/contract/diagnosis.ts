import type { Finding, Severity } from './finding-rule.ts';
import type { CoreFacts, ProbeStatus } from './probe.ts';

/** One look at this host. Nothing in it is redacted yet. */
export interface Observation {
  at: string;
  /** By probe id. */
  facts: Partial<CoreFacts> & Record<string, unknown>;
  /** The facts in markdown, under a `## ` heading for each probe. */
  evidence: string;
  findings: Finding[];
}

export interface DiagnoseRequest {
  /** Words, or an alert's name. It ranks the findings and chooses among fixed probes, and reaches no command line. */
  symptom?: string;
  /**
   * A host as an alert names it: a name or an address, perhaps with a port, or a URL. This one unless given. Another
   * host's facts come from a fact source, and without any the call fails with the code `diagnose.no-facts`.
   */
  host?: string;
  /** Events before it are not news: an RFC 3339 time, `HH:MM` or a duration ago. `1h` unless given. */
  since?: string;
  /** Asks the model for hypotheses, if there is one. Off unless given. */
  analyze?: boolean;
  /** The model's provider, in place of the default one. */
  provider?: string;
  /** Saves a redacted bundle. A string is the label in its file name. */
  bundle?: boolean | string;
  /** Keeps the symptom and the findings out of the audit log, which is not encrypted. */
  confidential?: boolean;
  signal?: AbortSignal;
}

/** What `aic diagnose --json` prints as `diagnosis`. It holds no secret or escape, but redact it before it is stored or sent. */
export interface DiagnosisReport {
  host: string;
  /** The backend that the facts came from; null where this host's own probes looked. */
  fact_source: string | null;
  symptom: string | null;
  /** The facts in markdown, under a `## ` heading for each probe. */
  evidence: string;
  analysis: string | null;
  /** What explains the symptom first, then by severity. */
  auto_findings: Finding[];
  /** `detail` is why a probe could not look or, if it could, the part that it missed. */
  probes: { id: string; status: ProbeStatus; duration_ms: number; detail: string | null }[];
  /** What changed in the period and may bear on the symptom, the likeliest first. Empty unless snapshots are recorded. */
  recent_changes: RecentChange[];
  /** The bundle's path, if one was written. */
  bundle: string | null;
  /** Only from `aic diagnose --fleet`. */
  fleet?: Fleet;
}

export interface Fleet {
  hosts: string[];
  /** Each fault with the hosts that share it, ranked as findings are. */
  groups: { rule_id: string; subject: string; severity: Severity; message: string; hosts: string[] }[];
}

export interface RecentChange {
  /** When it was first seen. It happened after the look before. */
  at: string;
  summary: string;
}
