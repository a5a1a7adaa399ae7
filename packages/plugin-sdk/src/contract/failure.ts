import type { CommandRecord, OutputLine } from './command-record.ts';
import type { Machine } from './machine.ts';

/** Shell source. Undefined where it could not be built safely; whatever is built from that is undefined too. */
export type ShellText = string | undefined;

/** A stretch of the failed command line. */
export interface Span {
  start: number;
  end: number;
}

export interface Word extends Span {
  /** Without quotes, and with a leading `~` or `$HOME` expanded. Other variables and globs stay as typed. */
  value: string;
}

/** One simple command. Its span runs from its name to its last argument. */
export interface Invocation extends Span {
  /** Without folder or version: `python` for `/usr/bin/python3.11`. `sudo`, `env` and the like are seen through. */
  program: string;
  name: Word;
  /** Of `python -m pip`, where pip is the program: the word `python`. */
  interpreter?: Word;
  args: readonly Word[];
  /** The first argument that is neither an option nor an option's value: `push` in `git -C app push`. */
  verb: Word | undefined;
  /** The arguments after the verb that are not options. */
  operands: readonly Word[];
  /** The files after `>`, `>>` and `<`. */
  redirects: readonly (Word & { writes: boolean })[];
  /** The `NAME=value` words before it. */
  assignments: readonly Word[];
  /** Whether it runs under sudo or doas. */
  elevated: boolean;
}

/** A line that a pattern matched, with the groups that took part in the match. A missing one is empty. */
export interface Hit extends OutputLine {
  first: string;
  second: string;
  third: string;
}

/** Builds fixes. Quoting is the same for sh, bash, zsh and fish. */
export interface LineEditor {
  /**
   * A template tag. A string becomes one quoted word, a list several, and a span is copied as it was typed.
   * A string that starts with `-` or holds a control character makes the result undefined.
   */
  readonly sh: (
    source: TemplateStringsArray,
    ...values: (string | readonly string[] | Span | undefined)[]
  ) => ShellText;
  /** The whole failed line, with shell source in place of one stretch. */
  readonly replace: (span: Span | undefined, text: ShellText) => ShellText;
  /** The whole failed line, with one word given a new value. Only an option can become an option. */
  readonly rename: (word: Word | undefined, value: string | undefined) => ShellText;
  /** The whole failed line, with a step before the command that failed. The step alone if the line is unknown. */
  readonly retryAfter: (step: ShellText) => ShellText;
}

export interface Failure extends LineEditor {
  readonly record: CommandRecord;
  /**
   * The command under suspicion: a rule is asked about each command of the line that it is for. Undefined if the
   * line is unknown, or if the rule's program was started by another one.
   */
  readonly command: Invocation | undefined;
  /** False for output that came with no command. It may be another machine's, so absence here proves nothing. */
  readonly local: boolean;
  /** The user's shell: `bash`, `zsh`, `fish` or another's name. */
  readonly shell: string;
  /** The output that was kept. */
  readonly lines: readonly OutputLine[];
  /** The digest's choice of lines, the most telling first. */
  readonly evidence: readonly OutputLine[];
  /** Relative paths start from the folder that `command` ran in. */
  readonly machine: Machine;
  /** The first matching line that made the command fail: not a warning, a retried step or a test's output. */
  readonly find: (pattern: RegExp | readonly RegExp[]) => Hit | undefined;
  /** Every matching line, for details once the failure is known. */
  readonly search: (pattern: RegExp) => Hit[];
  /** The name that `typed` is most likely a slip of; several if they tie; none if nothing is near. */
  readonly nearest: (typed: string, names: Iterable<string>) => string[];
}
