import type { Finding } from './finding-rule.ts';
import type { CoreFacts } from './probe.ts';

/** One look at this host. Nothing in it is redacted yet. */
export interface Observation {
  at: string;
  /** By probe id. */
  facts: Partial<CoreFacts> & Record<string, unknown>;
  /** The facts in markdown, under a `## ` heading for each probe. */
  evidence: string;
  findings: Finding[];
}
