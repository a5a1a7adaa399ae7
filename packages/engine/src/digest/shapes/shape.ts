/** Lines that could be the cause, and how much each kind tells before its surroundings are weighed. */
export const WEIGHTS = {
  /** A tool says exactly what is wrong: a compiler error, a missing dependency, a sanitizer's report. */
  diagnostic: 90,
  /** An exception, a panic or a failed assertion. A program may have caught it and gone on. */
  exception: 76,
  /** The name of a test that failed. */
  test: 66,
  /** A program calls something an error, or gives the system's reason for one. */
  error: 62,
  /** A record at error level in a running program's log. */
  logged: 50,
  /** Words of failure in a line of no known form. */
  complaint: 40,
  /** What a tool said last before it failed, in words of no known form. */
  parting: 38,
  /** The consequence of an earlier error: `make: ***`, a count of failures. */
  verdict: 28,
  /** The verdict of a whole job. What follows is clean-up. */
  end: 22,
  /** Announces a stack trace, whose error may be of no known form. */
  trace: 0,
  /** A cause only beside a `promotion`. */
  warning: 0,
  /** Says that warnings count as errors. */
  promotion: 45,
} as const;

const MARKERS = [
  /** A CI step or a phase of a package build begins, so the one before it did not stop the job. */
  'step',
  /** A script traced with `set -x` goes on to its next command. */
  'command',
  /** The job is over, and its hooks run. */
  'clean-up',
  /** A tool finished well. */
  'success',
  /** One test passed, or failed as it was meant to. */
  'pass',
  /** What just failed will be tried again, or is ignored. */
  'excuse',
] as const;

export type SuspectRole = keyof typeof WEIGHTS;
export type MarkerRole = (typeof MARKERS)[number];
export type Role = SuspectRole | MarkerRole | 'harmless';

/**
 * A kind of line. The pattern sees the line without its CI prefix and indentation, and is tried only if the line holds
 * one of the cues: lower-case literals with `|` between them. A shape with no cues is tried on lines that hold
 * another's. With `heading`, the message itself is on the next line.
 */
export type Shape = readonly [role: Role, cues: string, pattern: RegExp, form?: 'heading'];

export function isMarker(role: Role): role is MarkerRole {
  return (MARKERS as readonly Role[]).includes(role);
}

export function isSuspect(role: Role | undefined): role is SuspectRole {
  return role !== undefined && role in WEIGHTS;
}
