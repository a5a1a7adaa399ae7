import type { OutputLine, RuleAnswer, RuleMatch } from '@aic/plugin-sdk';

const MAX_EVIDENCE = 5;
const MAX_FIXES = 4;

/** Checks an answer, which a plugin may have made. Evidence is taken from the output by number, so none is made up. */
export function settleAnswer(answer: RuleAnswer, lines: readonly OutputLine[]): RuleMatch {
  const { cause, evidence = [], fixes = [] } = answer;
  const built = fixes.flatMap(({ command, why }) => (command === undefined ? [] : [{ command, why }]));
  const texts: unknown[] = [cause, ...built.flatMap(({ command, why }) => [command, why])];
  if (texts.some((text) => typeof text !== 'string' || text.trim() === ''))
    throw new Error('an answer needs a cause, and each fix a command and a why');

  const numbers = new Set(evidence.map((line) => line?.line));
  return {
    cause,
    evidence: [...numbers].flatMap((number) => lines.find(({ line }) => line === number) ?? []).slice(0, MAX_EVIDENCE),
    fixes: built
      .filter((fix, at) => built.findIndex(({ command }) => command === fix.command) === at)
      .slice(0, MAX_FIXES),
  };
}
