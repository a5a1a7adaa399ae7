import type { ErrorRule, FindingRule, RuleExample, RuleFinding } from '@aic/plugin-sdk';
import { DEFAULT_SINCE_SECS } from '../diagnostics/collect/collect-facts.ts';
import { checkedFinding } from '../diagnostics/report/judge.ts';
import { topicsOf } from '../diagnostics/symptom.ts';
import { DEFAULT_THRESHOLD } from '../diagnostics/thresholds.ts';
import { answerExample } from './error-rule-examples.ts';

const NO_EXAMPLES = 'it needs an example that fires and one that stays quiet';

function hasBothKinds({ fires, quiet }: { fires?: readonly unknown[]; quiet?: readonly unknown[] }): boolean {
  return Boolean(fires?.length) && Boolean(quiet?.length);
}

/** Where a finding rule does not do as its examples say. */
export function tryFindingRule(rule: FindingRule): string[] {
  if (!hasBothKinds(rule.examples)) return [NO_EXAMPLES];
  const threshold = rule.threshold ?? DEFAULT_THRESHOLD;
  const judge = ({ facts, symptom = '' }: RuleExample<object>): RuleFinding[] =>
    rule
      .judge(facts, { threshold, symptom, topics: topicsOf(symptom), sinceSecs: DEFAULT_SINCE_SECS })
      .map(checkedFinding);

  const problems: string[] = [];
  for (const example of rule.examples.fires) {
    const [finding, ...more] = judge(example);
    if (!finding || more.length > 0)
      problems.push(`"${example.name}" gives ${finding ? 'several findings' : 'no finding'}`);
    else if (!finding.message.includes(example.says))
      problems.push(`"${example.name}" says "${finding.message}", without "${example.says}"`);
  }
  for (const example of rule.examples.quiet)
    if (judge(example).length > 0) problems.push(`"${example.name}" is not quiet`);
  return problems;
}

/** Where an error rule does not do as its examples say. */
export async function tryErrorRule(install: string, rule: ErrorRule): Promise<string[]> {
  if (!hasBothKinds(rule.examples)) return [NO_EXAMPLES];
  const { fires, quiet } = rule.examples;
  const problems: string[] = [];
  for (const [index, example] of fires.entries()) {
    const match = await answerExample(install, rule, example);
    const fix = match?.fixes[0]?.command;
    if (!match) problems.push(`fires[${index}] gets no answer`);
    else if (!match.cause.includes(example.cause ?? ''))
      problems.push(`fires[${index}] gets the cause "${match.cause}"`);
    else if (fix !== example.fix)
      problems.push(`fires[${index}] gets ${fix === undefined ? 'no fix' : `the fix "${fix}"`}`);
  }
  for (const [index, change] of quiet.entries())
    if (await answerExample(install, rule, { ...fires[0], ...change })) problems.push(`quiet[${index}] gets an answer`);
  return problems;
}
