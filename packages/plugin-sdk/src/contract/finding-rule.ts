export type Severity = 'warn' | 'crit';

export type Confidence = 'low' | 'medium' | 'high';

/** The process, file, unit or container that is responsible. */
export interface Culprit {
  pid: number | null;
  name: string;
  detail: string;
}

/** What a rule says of one fault. aic strips escapes and secrets from its text. */
export interface RuleFinding {
  severity: Severity;
  /** `high` unless given. */
  confidence?: Confidence;
  /** `measured` unless given. */
  source?: 'measured' | 'inferred';
  /** What is at fault: a mount point, a port, a unit, a resource. */
  subject: string;
  /** One sentence: what is wrong, and because of whom. */
  message: string;
  culprit?: Culprit;
  evidence?: string[];
  /** The next step. Quote whatever comes from the host in a command. */
  followup?: string;
  /**
   * What ties it to other findings of the same fault, beside its subject and its culprit's pid: `pid:412`,
   * `unit:api.service`, `errno:ENOSPC`. `*` ties it to any finding whose rule explains this one.
   */
  links?: string[];
}

export interface RuleContext {
  /** The user's value from `[diagnose.thresholds]`, else the rule's own, else 90. */
  threshold: number;
  /** Events older than this are not news. */
  sinceSecs: number;
  /** As typed; empty if there is none. */
  symptom: string;
  /** What the symptom is about. */
  topics: readonly string[];
}

export interface RuleExample<Given> {
  name: string;
  facts: Given;
  symptom?: string;
}

/** `Given` maps probes' ids to their facts: `Facts<'disk'>`, or `{ redis: RedisFacts }` for a plugin's own. */
export interface FindingRule<Given extends object = object> {
  /** `resource.what-is-wrong` */
  id: string;
  /** The probes without whose facts it is skipped. Findings cite the first. It is handed all the other facts too. */
  needs: readonly [string, ...string[]];
  /** The symptoms that it explains, the closest first. Those of its first probe unless given. */
  topics?: readonly string[];
  threshold?: number;
  /** Rules whose findings are told as effects of this one's, where the two are linked. */
  explains?: readonly string[];
  /** Pure. */
  judge(facts: Given, context: RuleContext): RuleFinding[];
  /** These run as tests. One that fires gives a single finding, whose message contains `says`. */
  examples: {
    fires: readonly (RuleExample<Given> & { says: string })[];
    quiet: readonly RuleExample<Given>[];
  };
}

/** A finding as it is reported. */
export interface Finding {
  severity: Severity;
  confidence: Confidence;
  source: 'measured' | 'inferred';
  probe_id: string;
  rule_id: string;
  message: string;
  host: string;
  subject: string;
  culprit: Culprit | null;
  suggested_followup: string | null;
  evidence: string[];
  /** Other findings that this fault accounts for. */
  effects: { rule_id: string; subject: string; message: string }[];
}
