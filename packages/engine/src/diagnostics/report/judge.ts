import type { Finding, FindingRule, Probe, RuleContext, RuleFinding } from '@aic/plugin-sdk';
import { nearNames } from '../../config/nearest-name.ts';
import { systemReason } from '../../config/system-error.ts';
import type { Registered } from '../../registry/registry.ts';
import type { Services } from '../../registry/services.ts';
import { listProbes } from '../collect/catalog.ts';
import { DEFAULT_THRESHOLD } from '../thresholds.ts';
import { presentable } from './presentable.ts';
import { rank } from './rank.ts';
import { tellOnce, type Judged } from './tell-once.ts';

export interface Question extends Omit<RuleContext, 'threshold'> {
  /** The host that the facts are of. */
  host: string;
}

/** Runs every rule whose facts are there, on this host's facts or another's. Each fault is told once, the most telling first. */
export function judgeFacts(services: Services, facts: object, question: Question): Promise<Finding[]> {
  return judgeHosts(services, [{ host: question.host, facts }], question);
}

/** Judges each host apart, and ranks their findings together. */
export async function judgeHosts(
  services: Services,
  hosts: readonly { host: string; facts: object }[],
  question: Omit<Question, 'host'>,
): Promise<Finding[]> {
  const [rules, probes] = await Promise.all([services.registry.list('findingRules'), listProbes(services)]);
  warnOfIdleThresholds(services, rules);
  const catalog = probes.map(({ definition }) => definition);
  const judged = hosts.flatMap(({ host, facts }) => {
    const found = rules.flatMap((rule) => applyRule(services, rule, facts, { ...question, host }, catalog));
    return tellOnce(found).map((each) => ({ ...each, host }));
  });
  return rank(judged, question).map((each) => toFinding(services, each, each.host));
}

/** A misspelt id would otherwise leave the user trusting a threshold that does nothing. */
function warnOfIdleThresholds(services: Services, rules: readonly Registered<FindingRule>[]): void {
  const ids = rules.map(({ definition }) => definition.id);
  for (const id of Object.keys(services.config.diagnose?.thresholds ?? {}).filter((key) => !ids.includes(key))) {
    const [near] = nearNames(id, ids);
    services.warn(`[diagnose.thresholds] names "${id}", which is no rule.${near ? ` Did you mean "${near}"?` : ''}`);
  }
}

function applyRule(
  services: Services,
  { plugin, definition: rule }: Registered<FindingRule>,
  facts: object,
  { symptom, topics, sinceSecs }: Question,
  catalog: readonly Probe[],
): Judged[] {
  try {
    if (!rule.needs.every((id) => id in facts)) return [];
    const threshold = services.config.diagnose?.thresholds?.[rule.id] ?? rule.threshold ?? DEFAULT_THRESHOLD;
    const about = [...(rule.topics ?? catalog.find(({ id }) => id === rule.needs[0])?.topics ?? [])];
    const explains = [...(rule.explains ?? [])];
    return rule.judge(facts, { threshold, symptom, topics, sinceSecs }).map((finding) => ({
      ...{ ruleId: rule.id, probeId: rule.needs[0], topics: about, explains },
      finding: checkedFinding(finding),
      effects: [],
    }));
  } catch (error) {
    const reason = `finding rule ${rule.id} failed: ${systemReason(error)}`;
    if (plugin === null) services.warn(`The ${reason}`);
    else services.registry.reportProblem(plugin, `its ${reason}`);
    return [];
  }
}

/** A plugin written in JavaScript has had no compiler to check it. */
export function checkedFinding(finding: RuleFinding): RuleFinding {
  const { severity, subject, message, culprit, followup = '', evidence = [], links = [] } = finding;
  const texts: unknown[] = [
    subject,
    message,
    followup,
    ...evidence,
    ...links,
    ...(culprit ? [culprit.name, culprit.detail] : []),
  ];
  if (['warn', 'crit'].includes(severity) && texts.every((text) => typeof text === 'string')) return finding;
  throw new Error('a finding needs a severity of warn or crit, a subject and a message, and its texts must be strings');
}

function toFinding(services: Services, { finding, ruleId, probeId, effects }: Judged, host: string): Finding {
  const clean = (text: string): string => presentable(services, text);
  const { severity, confidence = 'high', source = 'measured', culprit, followup, evidence = [] } = finding;
  return {
    severity,
    confidence,
    source,
    probe_id: probeId,
    rule_id: ruleId,
    message: clean(finding.message),
    host: clean(host),
    subject: clean(finding.subject),
    culprit: culprit ? { pid: culprit.pid ?? null, name: clean(culprit.name), detail: clean(culprit.detail) } : null,
    suggested_followup: followup ? clean(followup) : null,
    evidence: evidence.map(clean),
    effects: effects.map((effect) => ({
      rule_id: effect.ruleId,
      subject: clean(effect.finding.subject),
      message: clean(effect.finding.message),
    })),
  };
}
