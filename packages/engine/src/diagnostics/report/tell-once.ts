import type { RuleFinding } from '@aic/plugin-sdk';
import { FAILURES } from '../rules/error-links.ts';

export interface Judged {
  ruleId: string;
  probeId: string;
  topics: string[];
  explains: string[];
  finding: RuleFinding;
  effects: Judged[];
}

/** Folds each finding into the one that explains it, which takes over its severity and the symptoms that it answers. */
export function tellOnce(all: readonly Judged[]): Judged[] {
  const causes = new Map<Judged, Judged>();
  const rootOf = (judged: Judged): Judged => {
    const cause = causes.get(judged);
    return cause ? rootOf(cause) : judged;
  };
  for (const effect of all) {
    // Two rules may claim to explain each other; the second claim is dropped.
    const cause = all.find((other) => explains(other, effect) && rootOf(other) !== effect);
    if (cause) causes.set(effect, cause);
  }
  return all
    .filter((judged) => !causes.has(judged))
    .map((root) => {
      const effects = all.filter((other) => other !== root && rootOf(other) === root);
      const severity = effects.some(({ finding }) => finding.severity === 'crit') ? 'crit' : root.finding.severity;
      const topics = [...root.topics, ...effects.flatMap((effect) => effect.topics)];
      const further = effects.filter(({ finding }) => !isRestatement(finding, root.finding));
      return { ...root, finding: { ...root.finding, severity }, topics, effects: further };
    });
}

/** Such as "/var is filling up because of java", beside "/var is full because of java". */
function isRestatement({ subject, culprit }: RuleFinding, cause: RuleFinding): boolean {
  return subject === cause.subject && culprit !== undefined && culprit.detail === cause.culprit?.detail;
}

function explains(cause: Judged, effect: Judged): boolean {
  if (!cause.explains.includes(effect.ruleId)) return false;
  const theirs = linksOf(effect.finding);
  // Two exhausted resources, such as two groups' memory, are not one fault just because they cause the same error.
  const isResource = FAILURES.every((id) => effect.explains.includes(id));
  const ties = (link: string): boolean => link !== '*' && !(isResource && link.startsWith('errno:'));
  return theirs.has('*') || [...linksOf(cause.finding)].some((link) => ties(link) && theirs.has(link));
}

function linksOf({ subject, culprit, links = [] }: RuleFinding): Set<string> {
  // A process's name is the subject of some findings, and two processes may share one.
  const named = culprit?.pid && culprit.name === subject ? [] : [subject];
  return new Set([...named, ...links, ...(culprit?.pid ? [`pid:${culprit.pid}`] : [])]);
}
