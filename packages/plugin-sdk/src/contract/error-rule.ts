import type { OutputLine } from './command-record.ts';
import type { Failure, Hit, ShellText } from './failure.ts';
import type { Machine } from './machine.ts';

export type * from './failure.ts';
export type * from './machine.ts';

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

/** A fix whose command could not be built safely is dropped. */
export interface ProposedFix {
  command: ShellText;
  why: string;
}

export interface RuleAnswer {
  /** One or two sentences. */
  cause: string;
  /** Lines of the output. They follow the line that the rule's `pattern` matched. */
  evidence?: readonly (OutputLine | undefined)[];
  /** The best first. The first may be run unasked, so it must lose no data. */
  fixes?: readonly ProposedFix[];
}

/** Undefined when the rule is not sure. */
export type RuleResult = RuleAnswer | undefined | Promise<RuleAnswer | undefined>;

export interface ErrorRuleExample {
  command: string | null;
  output: string;
  /** 1 unless given. */
  exitCode?: number;
  /** The working folder's files. A name that ends in `/` is a folder, and one that ends in `*` is executable. */
  files?: Record<string, string>;
  /** All that is on PATH. */
  programs?: string[];
  /** Answers that files cannot give, such as listeners. */
  machine?: Partial<Machine>;
}

export interface FiringExample extends ErrorRuleExample {
  /** A part of the cause. */
  cause?: string;
  /** The first fix. Without this, there must be none. */
  fix?: string;
}

interface RuleBasics {
  /** `family.what-went-wrong` */
  id: string;
  /** Tried only when one of these is in the command line or plainly wrote the output. Without this, always. */
  programs?: readonly string[];
  examples: {
    fires: readonly [FiringExample, ...FiringExample[]];
    /** Look-alikes: each is the first firing example with these fields changed. */
    quiet: readonly [Partial<ErrorRuleExample>, ...Partial<ErrorRuleExample>[]];
  };
}

/** A rule about one line of output. `explain` is called only if that line is what made the command fail. */
export interface PatternRule extends RuleBasics {
  pattern: RegExp | readonly RegExp[];
  explain(hit: Hit, failure: Failure): RuleResult;
}

/** A rule that needs no particular line, such as one about an exit code. */
export interface OpenRule extends RuleBasics {
  match(failure: Failure): RuleResult;
}

export type ErrorRule = PatternRule | OpenRule;
