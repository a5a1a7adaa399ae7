import type { Outcome } from './outcome.ts';
import { strictest } from './verdict.ts';

/** These change only how output looks. A leading slash or `..` would make a locale or a zone a file of the caller's choice. */
const HARMLESS =
  /^(?:LC_[A-Z]+|LANG|TZ|COLUMNS|LINES|TERM|NO_COLOR|SYSTEMD_COLORS|S_TIME_FORMAT|S_COLORS|CI|NODE_ENV|RUST_BACKTRACE)=(?!.*\.\.)(?:\w[\w./+@-]*)?$|^(?:GIT_|SYSTEMD_)?PAGER=(?:cat)?$/;

export function isAssignment(word: string): boolean {
  return /^[a-z_]\w*\+?=/i.test(word);
}

/** The outcome of a command that has `NAME=value` words before it. */
export function withAssignments(outcome: Outcome, assignments: string[]): Outcome {
  const pairs = assignments.map(
    (word) => [word.slice(0, word.indexOf('=')), word.slice(word.indexOf('=') + 1)] as const,
  );
  const other = pairs.find((pair) => !HARMLESS.test(pair.join('=')));
  if (!other) return { ...outcome, env: { ...Object.fromEntries(pairs), ...outcome.env } };
  const reason = `Setting ${other[0]} could change what runs. Leave it out: only locale, time zone and display variables may be set.`;
  return { ...outcome, ...strictest({ tier: 'unknown', reason, ruleId: 'shell.assignment' }, outcome), opaque: true };
}
