import type { Finding } from './finding-rule.ts';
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
  /** Another host, whose facts come from a fact source. This one unless given. */
  host?: string;
  /** Events before it are not news: an RFC 3339 time, `HH:MM` or a duration ago. `1h` unless given. */
  since?: string;
  /** Asks the model for hypotheses, if there is one. Off unless given. */
  analyze?: boolean;
  /** The model's provider, in place of the default one. */
  provider?: string;
  /** Saves a redacted bundle. A string is the label in its file name. */
  bundle?: boolean | string;
  signal?: AbortSignal;
}

/** What `aic diagnose --json` prints as `diagnosis`. It holds no secret or escape, but redact it before it is stored or sent. */
export interface DiagnosisReport {
  host: string;
  symptom: string | null;
  /** The facts in markdown, under a `## ` heading for each probe. */
  evidence: string;
  analysis: string | null;
  /** What explains the symptom first, then by severity. */
  auto_findings: Finding[];
  /** `detail` is why a probe could not look or, if it could, the part that it missed. */
  probes: { id: string; status: ProbeStatus; duration_ms: number; detail: string | null }[];
  /** The bundle's path, if one was written. */
  bundle: string | null;
}
