import type { Host } from './host.ts';

export interface TimeRange {
  from: Date;
  to: Date;
}

/** `snapshot` marks a look at the host, and `change` what differed from the look before. */
export type TimelineKind = 'command' | 'alert' | 'change' | 'snapshot';

export interface TimelineEntry {
  at: string;
  kind: TimelineKind;
  /** One line. */
  title: string;
  detail?: string;
  /** The host that it names. With none, it is about this one. */
  host?: string;
  /** The symptoms that it may bear on, as probes name them. */
  topics?: readonly string[];
  /** What was measured then, for charts, by a name that ends in its unit: `memory %`, `disk /var %`. */
  metrics?: Record<string, number>;
  /** Of a `snapshot`: its redacted facts by probe id, which `diagnose` compares with the present. */
  facts?: Record<string, unknown>;
  /** The source's own description of it, as JSON. */
  data?: Record<string, unknown>;
}

/** Dated entries for a range of time. One that throws, or takes more than 10 s, is left out with a warning. */
export interface TimelineSource {
  id: string;
  /** It is not asked when only other kinds are wanted. */
  kinds: readonly TimelineKind[];
  entries(range: TimeRange, host: Host): readonly TimelineEntry[] | Promise<readonly TimelineEntry[]>;
}
