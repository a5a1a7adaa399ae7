import type { Grant, Judgement, Read } from './verdict.ts';

/** The judgement of one command, and how to run it. */
export interface Outcome extends Judgement {
  command: string[];
  env: Record<string, string>;
  reads: Read[];
  grants: Grant[];
  unconfined: boolean;
  /** Its words may be another command, which has not been looked at. */
  opaque: boolean;
}

export function outcomeOf(judgement: Judgement, command: string[], more: Partial<Outcome> = {}): Outcome {
  return { command, env: {}, reads: [], grants: [], unconfined: false, opaque: false, ...judgement, ...more };
}

/** A sentence on why a command is unknown, what to write instead and how the user allows it. */
export function unlisted(problem: string, instead: string): Judgement {
  const reason = `${problem}. ${instead} The user can list it under allow or confirm in [policy] of aic's config.`;
  return { tier: 'unknown', reason, ruleId: null };
}

export function ruleIdOf(name: string, verbs: string[]): string {
  return [name, ...verbs.map((verb) => verb.replace(/^-+/, ''))].join('.');
}
