import type { Invocation } from './invocation.ts';
import type { Outcome } from './outcome.ts';
import type { Scope } from './scope.ts';
import type { Grant, Judgement } from './verdict.ts';
import { wildcard } from './wildcard.ts';

/** A deny rule errs towards matching: the program by its name, and the other words anywhere and in any order. */
export function denial({ name, argv, scope }: Invocation): Judgement | undefined {
  const rule = scope.context.config.policy?.deny?.find((text) => {
    const [program = '', ...wanted] = ruleWords(text, scope);
    if (!wildcard(program.slice(program.lastIndexOf('/') + 1))(name)) return false;
    const given = argv.slice(1).flatMap((word) => [word, ...detached(word), ...unclustered(word)]);
    return wanted.flatMap(detached).every((word) => word === '*' || given.some(wildcard(word)));
  });
  return rule === undefined
    ? undefined
    : { tier: 'dangerous', reason: `The rule "${rule}" under deny in [policy] forbids this.`, ruleId: 'user.deny' };
}

/** The outcome under the user's allow and confirm rules, if one covers the command. Neither lifts a dangerous verdict. */
export function permission(outcome: Outcome, { argv, scope }: Invocation, grants: Grant[] = []): Outcome | undefined {
  if (outcome.tier === 'safe' || outcome.tier === 'dangerous') return undefined;
  const { allow, confirm } = scope.context.config.policy ?? {};
  const applies = (rule: string): boolean => covers(rule, argv, scope);
  const allowing = allow?.find(applies);
  if (allowing !== undefined) {
    return {
      ...outcome,
      tier: 'safe',
      // An unlisted use of a listed program has been given no grants, and needs what its readers need.
      grants: outcome.tier === 'unknown' ? grants : outcome.grants,
      reason: `The rule "${allowing}" under allow in [policy] covers this.`,
      ruleId: 'user.allow',
    };
  }
  const asking = outcome.tier === 'unknown' ? confirm?.find(applies) : undefined;
  if (asking === undefined) return undefined;
  return {
    ...outcome,
    tier: 'confirm',
    reason: `The rule "${asking}" under confirm in [policy] covers this.`,
    ruleId: 'user.confirm',
    unconfined: true,
  };
}

/** `--context=prod` says the same as `--context prod`. */
function detached(word: string): string[] {
  return /^(-[^=]+)=(.*)$/s.exec(word)?.slice(1) ?? [word];
}

/** `-nprod` may be `-n prod`, and `-af` may be `-a -f`. */
function unclustered(word: string): string[] {
  const letters = /^-([a-z]+)/i.exec(word)?.[1]?.split('') ?? [];
  return letters.flatMap((letter, index) => [`-${letter}`, ...(index === 0 ? [word.slice(2)] : [])]);
}

/** Word for word. Only a last `*` stands for more than one. */
function covers(rule: string, argv: string[], scope: Scope): boolean {
  const patterns = ruleWords(rule, scope);
  const open = patterns.length > 1 && patterns.at(-1) === '*';
  if (open) patterns.pop();
  if (open ? argv.length < patterns.length : argv.length !== patterns.length) return false;
  return patterns.every((pattern, index) => wildcard(pattern)(argv[index] ?? ''));
}

/** Quotes keep a word together, and make its wildcards plain. */
function ruleWords(rule: string, { context }: Scope): string[] {
  const plain = (text: string): string => text.replace(/[*?[\\]/g, '\\$&');
  return (rule.match(/(?:'[^']*'|"[^"]*"|\S)+/g) ?? []).map((word) =>
    word
      .replace(/'[^']*'|"[^"]*"/g, (quoted) => plain(quoted.slice(1, -1)))
      .replace(/^~(?=\/|$)/, () => plain(context.paths.home)),
  );
}
