import type { CommandRecord, ErrorRule, RuleMatch } from '@aic/plugin-sdk';
import { systemReason } from '../config/system-error.ts';
import type { Digest } from '../digest/digest.ts';
import type { Registered } from '../registry/registry.ts';
import type { Services } from '../registry/services.ts';
import { Scene } from './rules/matching/scene.ts';
import { settleAnswer } from './rules/matching/settle-answer.ts';

const PLUGIN_RULE_SECS = 1;

/** The answer of the first rule that is sure. */
export async function matchErrorRules(
  services: Services,
  record: CommandRecord,
  digest: Digest,
): Promise<(RuleMatch & { ruleId: string }) | undefined> {
  if (record.exit_code === 0) return undefined;
  const scene = new Scene(services, record, digest);
  const rules = await services.registry.list('errorRules', { programs: scene.programs });
  const broken = new Set<string>();

  for (const { plugin, definition: rule } of rules.toSorted((a, b) => rank(a) - rank(b))) {
    if (plugin !== null && broken.has(plugin)) continue;
    try {
      const answer = await (plugin === null ? scene.ask(rule) : askPlugin(scene, rule));
      if (answer) return { ...settleAnswer(answer, digest.lines), ruleId: rule.id };
    } catch (error) {
      const problem = `the error rule ${rule.id} failed: ${systemReason(error)}`;
      // The user came with a failure of their own, and the digest can still explain it.
      if (plugin === null) services.debug(problem);
      else {
        broken.add(plugin);
        services.registry.reportProblem(plugin, problem);
      }
    }
  }
  return undefined;
}

/** A rule for one program knows more than a rule for all, and a team's own rule more than ours. */
function rank({ plugin, definition }: Registered<ErrorRule>): number {
  return (definition.programs ? 0 : 2) + (plugin === null ? 1 : 0);
}

async function askPlugin(scene: Scene, rule: ErrorRule): ReturnType<Scene['ask']> {
  const { withinTime } = await import('./rules/matching/time-limit.ts');
  return withinTime(PLUGIN_RULE_SECS, () => scene.ask(rule));
}
