import type { Tier } from '@aic/plugin-sdk';
import type { Call } from './call.ts';
import type { Grant } from './verdict.ts';

export interface Objection {
  tier: Exclude<Tier, 'safe'>;
  reason: string;
  /** After a yes, it would fail inside the sandbox. */
  unconfined?: true;
}

/** Judges one operand or option value. A pattern must match it. */
export type Kind = RegExp | ((value: string, call: Call) => Objection | undefined);

/**
 * One read-only way to call a program. Whatever it does not list keeps it from applying.
 *
 * Flags are separated by spaces: `-abc` is three switches, `-nk=` two options with a value, `--file=file` a value of
 * that kind (`text` unless named), `--color=?` a value that can only be attached, `--arg=text,any` two values, and `-#`
 * a number, as in `head -5`.
 */
export interface Reader {
  /** `a|b c, d` stands for `a c`, `b c` and `d`. */
  verbs?: string;
  flags?: string;
  /** For a verb that differs from its program. */
  style?: 'posix';
  /** It applies only with one of these flags. */
  needs?: string;
  /** Kinds, in order. `?` marks an optional one, and `*` or `+` a last one that repeats. None unless given. */
  operands?: string;
  /** Whether, or with which flags, a `file` that is a folder is read whole. */
  recursive?: true | string;
  grants?: Grant[];
  /** For what flags and kinds cannot say. */
  check?: (call: Call) => Objection | undefined;
  /** What to start instead, given the words up to the last verb and those after it. */
  start?: (head: string[], rest: string[], call: Call) => string[];
}

/** A use that is not read-only. It is matched loosely, so that an unlisted flag cannot hide it. */
export interface Action {
  verbs?: string;
  /** It applies only with one of these flags. */
  when?: string;
  /** Tested on the words after the verbs, joined by spaces. */
  matching?: RegExp;
  applies?: (words: string[], call: Call) => boolean;
  /** Follows the program's name and verbs in a sentence. */
  does: string;
  /** After a yes it runs confined, with these. Without them it runs unconfined. */
  grants?: Grant[];
  /** The paths that it changes, from the words after the verbs. */
  writes?: (words: string[]) => string[];
  /** It never shows or sends the contents of a file that it names, so a secret's path is no objection. */
  blind?: true;
  /** Its words may be another command. */
  runs?: true;
}

export interface Program {
  /** Separated by spaces. */
  names: string;
  /** Follows the program's name and verbs in the reason of a safe verdict. */
  does?: string;
  /**
   * As GNU getopt unless given. `posix`: options end at the first operand. `words`: `-name` is one option.
   * `literal`: every word is an operand.
   */
  style?: 'posix' | 'words' | 'literal';
  /** Flags that may stand anywhere. */
  options?: string;
  /** Flags that may stand only before the verbs. */
  leading?: string;
  kinds?: Record<string, Kind>;
  /** For every reader. */
  grants?: Grant[];
  env?: Record<string, string>;
  /** Tried in this order: safe, dangerous, confirm. The first that applies decides. */
  safe?: Reader[];
  dangerous?: Action[];
  confirm?: Action[];
  /** When nothing applies, its words may be another command. */
  runs?: true;
  /** What to write when nothing applies. */
  instead?: string;
  /**
   * It runs the command that follows its options and operands, which decides. `keep` starts the wrapper too. `plain`
   * accepts only words that mean nothing to a shell.
   */
  wraps?: { flags?: string; operands?: number; keep?: true; plain?: true };
}

export interface Family {
  programs: Program[];
  /** A command a line, for each tier. They run as tests. */
  examples: Record<Tier, string>;
}

/** The usual program: one read-only form, with no verbs. */
export function reader(names: string, does: string, flags = '', operands = ''): Program {
  return { names, does, safe: [{ flags, operands }] };
}

export function asks(names: string, does: string, more: Partial<Action> = {}): Program {
  return { names, confirm: [{ does, ...more }] };
}

export function blocked(names: string, does: string): Program {
  return { names, dangerous: [{ does }] };
}

export function words(list = ''): string[] {
  return list.split(/\s+/).filter(Boolean);
}
