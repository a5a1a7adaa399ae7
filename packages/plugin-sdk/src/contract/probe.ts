import type { ExecOptions, ExecResult } from './exec.ts';
import type { CoreFacts } from './facts.ts';
import type { Host } from './host.ts';

export type * from './facts.ts';

export type ProbeStatus = 'ok' | 'unavailable' | 'denied' | 'timeout' | 'error';

/** One look at the host, which changes nothing and gives typed facts. */
export interface Probe<Found = unknown> {
  /** Lowercase letters, digits and `_`. Finding rules ask for its facts by this. */
  id: string;
  /** What it looks at, as a short noun phrase. */
  summary: string;
  /** The words of a symptom that it bears on: aic's own (`disk`, `memory`, `cpu`, `network`…) or new ones. */
  topics: readonly string[];
  /** Runs only when asked for by id, or when the symptom is about one of its topics. */
  deep?: boolean;
  /** The first that suits the platform is used. */
  sources: readonly ProbeSource<Found>[];
  /** The facts as a few lines, for people and models. Without this they are shown as JSON. */
  describe?(facts: Found): string[];
}

export type ProbeSource<Found> = FileSource<Found> | ProgramSource<Found> | CollectingSource<Found>;

interface Requirements {
  /** Any, unless given. */
  platform?: 'linux' | 'darwin';
  /** Unless one of the paths exists, the probe is unavailable, for the reason given, and starts no program. */
  requires?: { anyOf: readonly string[]; otherwise: string };
}

export interface FileSource<Found> extends Requirements {
  /** Absolute paths. */
  files: readonly string[];
  /** Pure. It is given each file's text, in order. */
  parse(...texts: string[]): Found;
}

export interface ProgramSource<Found> extends Requirements {
  /** Run through the gate, with no shell. */
  argv: readonly string[];
  /** Pure. It is given one text: the output of a run that succeeded. */
  parse(...texts: string[]): Found;
}

/** For what no fixed list can name, such as a file of every process, and for rates. */
export interface CollectingSource<Found> extends Requirements {
  /** The only programs that `context.run` and `context.exec` will start. */
  programs?: readonly string[];
  collect(context: ProbeContext): Found | Promise<Found>;
}

export interface Samples<Sample> {
  before: Sample;
  after: Sample;
  /** Between the two. */
  secs: number;
}

export type MountBlocks = Record<'bsize' | 'blocks' | 'bfree' | 'bavail' | 'files' | 'ffree', number>;

export type MountAnswer = { point: string } & ({ space: MountBlocks } | { code: string; reason: string });

export interface ProbeContext extends Pick<Host, 'settings' | 'secret' | 'http' | 'forTerminal'> {
  /** Aborted when the run is over, in time or not. `http`, `run` and `exec` heed it unasked. */
  readonly signal: AbortSignal;
  /** The folder that holds `proc`, `sys` and `etc`: `/`, except in tests. */
  readonly root: string;
  readonly cwd: string;
  /** Events older than this are not news. */
  readonly sinceSecs: number;
  /** What the symptom is about. */
  readonly topics: readonly string[];
  /** The value of `config.toml` at a dotted key, unchecked, or undefined if the user has none. */
  config(key: string): unknown;
  /** The percentage from which a rule fires, if the user has set one. */
  threshold(ruleId: string): number | undefined;
  /** Calls `read` at both ends of the interval that all probes share. */
  sampleTwice<Sample>(read: () => Sample): Promise<Samples<Sample>>;
  /** Calls `read` once in a run, however many probes ask. */
  shared<Value>(read: (root: string) => Value): Value;
  /** Another probe's facts; undefined if it could not look. */
  factsOf<Id extends keyof CoreFacts>(id: Id): Promise<CoreFacts[Id] | undefined>;
  /** A program's output. If it fails, so does the probe, with the right status. */
  run(argv: readonly string[]): Promise<string>;
  /** As `run`, for a probe that sets its own bounds and can go on after a failure. */
  exec(argv: readonly string[], bounds?: Omit<ExecOptions, 'signal'>): Promise<ExecResult>;
  /** Measures mount points from a child process, which can be abandoned. One that gave no answer is left out. */
  askMounts(points: readonly string[]): Promise<MountAnswer[]>;
  /** Notes a part that could not be seen. The facts still count. */
  missed(what: string): void;
  /** Ends the probe with no facts. */
  giveUp(status: Exclude<ProbeStatus, 'ok'>, reason: string): never;
}
