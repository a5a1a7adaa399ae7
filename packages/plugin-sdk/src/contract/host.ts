import type { CommandRecord } from './command-record.ts';
import type { Comparison, Look } from './comparison.ts';
import type { ConfigSection } from './config-section.ts';
import type { DiagnoseRequest, DiagnosisReport, Observation } from './diagnosis.ts';
import type { EventName, Events } from './events.ts';
import type { ExecOptions, ExecResult } from './exec.ts';
import type { Finding } from './finding-rule.ts';
import type { EndpointName, HttpRequest } from './http.ts';
import type { Redacted } from './redacted.ts';
import type { Store } from './store.ts';
import type { TimelineEntry, TimelineKind, TimeRange } from './timeline-source.ts';
import type { Timers } from './timers.ts';
import type { OpenTools, ToolPins } from './tool.ts';

/** What aic hands to a plugin's code. */
export interface Host {
  readonly cwd: string;
  /** The command line that starts this same aic, for a child process or a timer. */
  readonly aicCommand: readonly [string, ...string[]];
  readonly store: Store;
  readonly timers: Timers;
  readonly toolPins: ToolPins;
  readonly log: {
    /** Shown to the user once, on stderr. */
    warn(message: string): void;
    /** Shown with `AIC_DEBUG=1`. */
    debug(message: string): void;
  };

  /** The table of `config.toml` at a dotted key, or undefined if the user has none. */
  config(key: string): unknown;
  /**
   * A plugin's own table, in which each property that the user left out has its schema's `default`. One that does not
   * match the schema is an error that names the line. `Settings` is the caller's word for what that schema allows.
   */
  settings<Settings extends object = Record<string, unknown>>(section: ConfigSection): Promise<Settings>;
  /** Whether an environment variable is set to anything but empty, `0`, `false`, `no` or `off`. */
  isOn(variable: string): boolean;
  /** The value behind a configured secret: a literal, `env:NAME` or `keychain:ACCOUNT`. */
  secret(reference: string): Promise<string>;
  /** Milliseconds in `30`, `30s`, `10m`, `2h` or `7d`. Anything else is a usage error. */
  parseDuration(text: string): number;
  /** An RFC 3339 time, the most recent local `HH:MM`, or a duration ago. Anything else is a usage error. */
  parseTime(text: string): Date;

  redact(text: string): Promise<Redacted>;
  /** Text for the user's own terminal: no escapes, no secrets, and real values in place of aliases. */
  forTerminal(text: string): string;
  /** A log line without its time stamp, and with `<*>` for numbers, ids and hashes, so that like lines can be counted. */
  patternOf(line: string): string;
  /** Adds a line to the audit log. A failure is only a warning. */
  audit(kind: string, data: Record<string, unknown>): Promise<void>;

  /** What `aic diagnose` does, its audit line included. A model or a bundle that fails is only a warning. */
  diagnose(request?: DiagnoseRequest): Promise<DiagnosisReport>;
  /** This host's facts and findings, to keep or compare. It asks no model and writes nothing. */
  observe(options?: { signal?: AbortSignal }): Promise<Observation>;
  /** What the finding rules make of facts that the caller collected, by probe id: each fault once, and ranked. */
  judge(facts: object, about: { host: string; sinceSecs: number }): Promise<Finding[]>;
  /** What changed between two looks at one host, without the noise. Where either is redacted, so is the result. */
  compare(earlier: Look, later: Look): Promise<Comparison>;

  /** Runs a command line as a probe's is run: with no shell, confined and audited. One that is not `safe` is denied. */
  exec(argv: readonly string[], options?: ExecOptions): Promise<ExecResult>;
  /**
   * Calls an endpoint that the config names, with its `auth`, `username` and `password`, `api_key`, `tenant`, `headers`
   * and `ca_file`. As with `fetch`, any status is a response, whose body streams and must be read or cancelled. A
   * redirect, a link-local address, no connection and a broken limit are `AicError`s, with codes that start `http.`.
   */
  http(endpoint: EndpointName, request?: HttpRequest): Promise<Response>;
  /** Those of these tools that core or a plugin defines. With `AIC_AGENT_NO_RUN` on, none that runs a command. */
  openTools(names: readonly string[]): Promise<OpenTools>;
  /** One redacted, tool-less call. Undefined if no provider is configured. Aliases in the answer stay as they are. */
  askModel(request: ModelQuestion): Promise<string | undefined>;
  /**
   * This terminal's commands, oldest first, not yet redacted. Output costs more to fetch, so it may be left out. With
   * `withOutput`: only the last so many that are not aic itself, each with its output.
   */
  recentCommands(options?: { withOutput: number }): Promise<CommandRecord[]>;
  /** What every timeline source knows of the range, oldest first. */
  timeline(range: TimeRange, kinds?: readonly TimelineKind[]): Promise<(TimelineEntry & { source: string })[]>;
  /** Returns the subscribers' answers. With none installed, that is an empty list. */
  emit<Name extends EventName>(
    event: Name,
    payload: Events[Name]['payload'],
  ): Promise<NonNullable<Events[Name]['result']>[]>;
}

export interface ModelQuestion {
  /** What the usage is booked under. */
  feature: string;
  instructions: string;
  /** Cut from its end to fit the model's window, so put first what matters most. */
  material: string;
  provider?: string;
  signal?: AbortSignal;
}
