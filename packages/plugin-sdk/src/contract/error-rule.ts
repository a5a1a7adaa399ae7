import type { OutputLine } from './command-record.ts';

export interface Fix {
  /** A whole line for the user's shell. */
  command: string;
  why: string;
}

export interface RuleMatch {
  /** One or two sentences. */
  cause: string;
  /** The most telling first. */
  evidence: OutputLine[];
  /** The best first. */
  fixes: Fix[];
}

export interface ErrorRule {
  /** `family.what-went-wrong` */
  id: string;
}
