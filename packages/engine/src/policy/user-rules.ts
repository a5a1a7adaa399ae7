import type { Invocation } from './invocation.ts';
import type { Outcome } from './outcome.ts';
import type { Judgement } from './verdict.ts';
import { wildcard } from './wildcard.ts';

/** A deny rule errs towards matching: the program by its name, and the other words in order with anything between. */
export function denial({ name, argv, scope }: Invocation): Judgement | undefined {
  const rule = scope.context.config.policy?.deny?.find((text) => {
    const [program = '', ...wanted] = ruleWords(text);
    if (!wildcard(program.slice(program.lastIndexOf('/') + 1))(name)) return false;
    const tests = wanted.filter((word) => word !== '*').map(wildcard);
    const met = argv
      .slice(1)
      .reduce(
        (count, word) => (tests[count]?.(word) || tests[count]?.(word.split('=', 1)[0] ?? '') ? count + 1 : count),
        0,
      );
    return met === tests.length;
  });
  return rule === undefined
    ? undefined
    : { tier: 'dangerous', reason: `The rule "${rule}" under deny in [policy] forbids this.`, ruleId: 'user.deny' };
}

/** The outcome under the user's allow and confirm rules, if one covers the command. Neither lifts a dangerous verdict. */
export function permission(outcome: Outcome, { argv, scope }: Invocation): Outcome | undefined {
  if (outcome.tier === 'safe' || outcome.tier === 'dangerous') return undefined;
  const { allow, confirm } = scope.context.config.policy ?? {};
  const allowing = allow?.find((rule) => covers(rule, argv));
  if (allowing !== undefined) {
    return {
      ...outcome,
      tier: 'safe',
      reason: `The rule "${allowing}" under allow in [policy] covers this.`,
      ruleId: 'user.allow',
    };
  }
  const asking = outcome.tier === 'unknown' ? confirm?.find((rule) => covers(rule, argv)) : undefined;
  if (asking === undefined) return undefined;
  return {
    ...outcome,
    tier: 'confirm',
    reason: `The rule "${asking}" under confirm in [policy] covers this.`,
    ruleId: 'user.confirm',
    unconfined: true,
  };
}

/** Word for word. Only a last `*` stands for more than one. */
function covers(rule: string, argv: string[]): boolean {
  const patterns = ruleWords(rule);
  const open = patterns.length > 1 && patterns.at(-1) === '*';
  if (open) patterns.pop();
  if (open ? argv.length < patterns.length : argv.length !== patterns.length) return false;
  return patterns.every((pattern, index) => wildcard(pattern)(argv[index] ?? ''));
}

/** Quotes keep a word together, and make its wildcards plain. */
function ruleWords(rule: string): string[] {
  return (rule.match(/(?:'[^']*'|"[^"]*"|\S)+/g) ?? []).map((word) =>
    word.replace(/'[^']*'|"[^"]*"/g, (quoted) => quoted.slice(1, -1).replace(/[*?[\\]/g, '\\$&')),
  );
}
