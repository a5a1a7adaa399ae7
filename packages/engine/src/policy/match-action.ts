import { Call } from './call.ts';
import { mentionsSecret } from './checks/mentions.ts';
import { isWritableConfined, protectedWrite } from './checks/writes.ts';
import type { Invocation } from './invocation.ts';
import { mentionsFlag } from './options.ts';
import { outcomeOf, ruleIdOf, type Outcome } from './outcome.ts';
import type { Action, Program } from './rule.ts';
import type { VerbMatch } from './verbs.ts';

/** Holds a call against one use that is not read-only. */
export function matchAction(
  program: Program,
  action: Action,
  tier: 'confirm' | 'dangerous',
  found: VerbMatch,
  { name, argv, scope, piped }: Invocation,
): Outcome | undefined {
  const call = new Call(scope, argv.slice(1), piped);
  const rest = call.args.slice(found.next);
  if (action.when && !mentionsFlag(call.args, action.when, program.style)) return undefined;
  if (action.matching?.test(rest.join(' ')) === false || action.applies?.(rest, call) === false) return undefined;

  const ruleId = ruleIdOf(name, found.verbs);
  const reason = `${[name, ...found.verbs].join(' ')} ${action.does}.`;
  if (tier === 'dangerous') return outcomeOf({ tier, reason, ruleId }, argv);

  const targets = action.writes?.(rest) ?? [];
  const objection =
    targets.map((target) => protectedWrite(target, scope)).find(Boolean) ??
    (action.blind ? undefined : mentionsSecret(call));
  if (objection) return outcomeOf({ ...objection, ruleId }, argv);

  const grants = targets.every((target) => isWritableConfined(target, scope)) ? action.grants : undefined;
  return outcomeOf({ tier, reason, ruleId }, argv, {
    grants: grants ?? [],
    unconfined: !grants,
    opaque: action.runs ?? false,
  });
}
