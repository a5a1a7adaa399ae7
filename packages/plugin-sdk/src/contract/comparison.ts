/** The facts of one moment. An `Observation` is one. */
export interface Look {
  at: string;
  /** By probe id. */
  facts: Record<string, unknown>;
  /** True for facts that come from a `Store`. */
  redacted?: boolean;
}

/** One difference between two looks. */
export interface Change {
  /** `thing.what-happened`, such as `listener.added`. */
  kind: string;
  /** An address, a process, a unit, a mount point, a package… */
  subject: string;
  /** What became of it, in one line. */
  detail: string;
  /** The symptoms that it may bear on, as probes name them. */
  topics: readonly string[];
}

export interface Comparison {
  /** What matters most comes first. */
  changes: Change[];
  /** The same as text, a line each. */
  report: string;
}
