import type { Tier } from '@aic/plugin-sdk';

/** The sandbox profiles that a stage may need beyond reading the host. */
export type Grant = 'systemd' | 'docker' | 'kubectl' | 'network' | 'workspace-write';

export interface Read {
  /** Absolute, with links resolved. */
  path: string;
  /**
   * `recursive`: the contents of whatever is below the path.
   * `certificate`: the program prints only the public part of this file, so the mask on `*.pem` is lifted for it.
   */
  access: 'metadata' | 'content' | 'recursive' | 'certificate';
}

export interface Stage {
  /** The words as written, with `~`, braces and globs expanded. */
  argv: string[];
  /** What to start: `argv` without shell built-ins and assignments, and with the options that make a reader harmless. */
  command: string[];
  /** Added to the stage's environment. */
  env: Record<string, string>;
  /** Absolute. An earlier `cd` on the line moves it. */
  cwd: string;
  stdout: 'keep' | 'discard';
  stderr: 'keep' | 'stdout' | 'discard';
  reads: Read[];
  grants: Grant[];
  /** It acts through a daemon, a signal or the project's own code, or outside the workspace, and would fail confined. */
  unconfined: boolean;
}

export interface Pipeline {
  /** How it follows the pipeline before it; `;` for the first. */
  join: ';' | '&&' | '||';
  stages: Stage[];
}

export interface Judgement {
  tier: Tier;
  reason: string;
  ruleId: string | null;
}

/** The judgement of the strictest stage. Only the pipelines of a safe or a confirmed line may be run. */
export interface Verdict extends Judgement {
  pipelines: Pipeline[];
}

// Dangerous outranks unknown, because an unknown fix may be run and a dangerous one may not.
const STRICTNESS: readonly Tier[] = ['safe', 'confirm', 'unknown', 'dangerous'];

/** Of equally strict judgements, the first. */
export function strictest(first: Judgement, ...others: readonly (Judgement | undefined)[]): Judgement {
  return others.reduce<Judgement>(
    (worst, next) => (next && STRICTNESS.indexOf(next.tier) > STRICTNESS.indexOf(worst.tier) ? next : worst),
    first,
  );
}
