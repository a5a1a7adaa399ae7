import { isAssignment, withAssignments } from './assignments.ts';
import { invocationOf, type Invocation } from './invocation.ts';
import { judgeProgram } from './judge-program.ts';
import { optionTable, readArguments } from './options.ts';
import { outcomeOf, unlisted, type Outcome } from './outcome.ts';
import { findProgram } from './programs/catalog.ts';
import type { Program } from './rule.ts';
import type { Scope } from './scope.ts';
import { namesSystemProgram } from './system-path.ts';
import { denial, permission } from './user-rules.ts';

const MAX_WRAPPERS = 8;

/** Judges an expanded command: its assignments and wrappers, the program that they lead to, and the user's rules. */
export function judgeCommand(argv: string[], scope: Scope, piped: boolean, wrappers = 0): Outcome {
  const start = argv.findIndex((word) => !isAssignment(word));
  if (start < 0) {
    const reason = 'There is no command here, and variables do not last. Write a command with its values in place.';
    return outcomeOf({ tier: 'unknown', reason, ruleId: 'shell.assignment' }, argv, { opaque: true });
  }
  if (start > 0) return withAssignments(judgeCommand(argv.slice(start), scope, piped, wrappers), argv.slice(0, start));

  const invocation = invocationOf(argv, scope, piped);
  const denied = denial(invocation);
  if (denied) return outcomeOf(denied, argv);

  const program = findProgram(invocation.name);
  const outcome =
    (program && wrappers < MAX_WRAPPERS ? unwrap(program, invocation, wrappers) : undefined) ??
    judgeProgram(program, invocation);
  const placed =
    outcome.tier === 'dangerous' || isListedSpelling(invocation, program) ? outcome : lookalike(invocation);
  const permitted = permission(placed, invocation, program?.grants);
  // The user vouches for a program that has no rules, but not for whatever a known wrapper is handed.
  return permitted ? { ...permitted, opaque: permitted.opaque && program !== undefined } : placed;
}

function unwrap({ wraps }: Program, { argv, scope, piped }: Invocation, wrappers: number): Outcome | undefined {
  if (!wraps) return undefined;
  const parsed = readArguments(argv.slice(1), optionTable('posix', wraps.flags), 'posix');
  const inner = 'misfit' in parsed ? [] : parsed.operands.slice(wraps.operands ?? 0);
  // An assignment means something only to env, and the others would start a program of that name.
  if (inner.every(isAssignment) || (wraps.keep && isAssignment(inner[0] ?? ''))) return undefined;
  if (wraps.plain && !inner.every((word) => /^[\w./:,=+%@-]+$/.test(word))) return undefined;
  const outcome = judgeCommand(inner, scope, piped, wrappers + 1);
  return wraps.keep ? { ...outcome, command: [...argv.slice(0, -inner.length), ...outcome.command] } : outcome;
}

function isListedSpelling({ name, argv }: Invocation, program: Program | undefined): boolean {
  return !program || (namesSystemProgram(argv[0] ?? '') && name === name.toLowerCase());
}

function lookalike({ name, argv }: Invocation): Outcome {
  const judgement = unlisted(
    `${argv[0] ?? ''} is not the system's ${name.toLowerCase()}`,
    "Write the program's bare name.",
  );
  return outcomeOf(judgement, argv, { opaque: true });
}
