import { basename } from 'node:path';
import { invocationOf } from './invocation.ts';
import { judgeProgram } from './judge-program.ts';
import { findProgram } from './programs/catalog.ts';
import type { Scope } from './scope.ts';
import { denial } from './user-rules.ts';
import type { Judgement } from './verdict.ts';

/** Each look costs as much as the words that follow, so a long command counts as several. */
const WORDS_PER_COMMAND = 100;
const DESTRUCTIVE_WORD =
  /^(?:-(?:[rR]f|f[rR])$|(?:--)?(?:\w+:)?(?:prune|purge|destroy|drop|wipe|nuke|flush|erase|delete)(?:all|db)?(?:[-_:]|$))/;

/**
 * Looks for a dangerous command among the words of one that may run them, such as `xargs`, `sh -c` or an unlisted
 * program: starting at any word, or quoted within one.
 */
export function hiddenDanger(
  argv: string[],
  scope: Scope,
  piped: boolean,
  judgeLine: (line: string) => Judgement,
): Judgement | undefined {
  for (const [index, word] of argv.entries()) {
    if (scope.globbed.has(word)) continue;
    const text = word.replace(/^(?:-{0,2}[\w.-]+=!?|-[cSe](?=\S+\s))/, '');
    const invocation = invocationOf(argv.slice(index), scope, piped);
    const program = findProgram(invocation.name);
    const isLine = /[\s;|&`]|\$\(/.test(text);
    if (isLine && scope.nested.has(text)) continue;
    if (isLine) scope.nested.add(text);
    if (!isLine && !program) {
      const denied = denial(invocation);
      if (denied) return denied;
      continue;
    }
    scope.nestingBudget -= 1 + Math.floor(invocation.argv.length / WORDS_PER_COMMAND);
    if (scope.nestingBudget < 0) {
      return {
        tier: 'dangerous',
        reason: 'This holds too many commands within commands to be checked.',
        ruleId: 'shell.nesting',
      };
    }
    // A string within code, as in awk's system("…"), may be a command line too.
    const strings = [...text.matchAll(/\(\s*(?:"([^"]*)"|'([^']*)')/g)].map(
      ([, double, single]) => double ?? single ?? '',
    );
    const judgements = isLine
      ? [text, ...strings].map(judgeLine)
      : [denial(invocation) ?? judgeProgram(program, invocation)];
    const danger = judgements.find(({ tier }) => tier === 'dangerous');
    if (danger) return danger;
  }
  return suggestedDanger(argv);
}

/** Nothing is known of an unlisted program but what its words suggest. */
function suggestedDanger([program = '', ...args]: string[]): Judgement | undefined {
  const word = findProgram(basename(program)) ? undefined : args.find((arg) => DESTRUCTIVE_WORD.test(arg));
  if (word === undefined) return undefined;
  return {
    tier: 'dangerous',
    reason: `${program} is not a listed program, and "${word}" suggests that it destroys data.`,
    ruleId: 'destructive-word',
  };
}
