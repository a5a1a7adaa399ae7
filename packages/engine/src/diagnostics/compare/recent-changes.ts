import type { Look, RecentChange, TimelineEntry } from '@aic/plugin-sdk';
import type { Services } from '../../registry/services.ts';
import { DEFAULT_SINCE_SECS } from '../collect/collect-facts.ts';
import { factsById } from '../collect/probe-result.ts';
import { diagnose, type DiagnoseOptions, type Diagnosis } from '../diagnose.ts';
import { presentable } from '../report/presentable.ts';
import { mentions, topicsOf, wordsOf } from '../symptom.ts';
import { top } from '../tally.ts';
import { duration } from '@aic/plugin-sdk/terminal/amounts';
import { compareLooks } from './compare-looks.ts';

const SHOWN = 5;
/** A symptom such as "slow" points at none of these, and then any change may be its cause. */
const NARROW_TOPICS = ['disk', 'memory', 'cpu', 'network', 'service', 'process', 'container'];

/** A diagnosis, with the changes in its period that may bear on it, if anything recorded the host in that period. */
export async function diagnoseWithChanges(services: Services, options: DiagnoseOptions): Promise<Diagnosis> {
  const to = new Date();
  const from = new Date(Math.max(0, to.getTime() - (options.sinceSecs ?? DEFAULT_SINCE_SECS) * 1000));
  const recorded = await services.timeline({ from, to }, ['change', 'snapshot']);
  const last = recorded.findLast(({ facts }) => facts);
  const diagnosis = await diagnose(services, { ...options, alsoIds: last ? ['packages'] : [] });

  const now = { at: to.toISOString(), facts: factsById(diagnosis.probes) };
  const latest = last?.facts
    ? await changesSince(services, { at: last.at, facts: last.facts, redacted: true }, now)
    : [];
  const earlier = top(
    recorded.filter(({ kind }) => kind === 'change'),
    ({ at }) => Date.parse(at),
  );
  const changes = mostRelevant([...latest, ...earlier], diagnosis).map(({ at, title }) => ({
    at,
    summary: presentable(services, services.redactor.restore(title)),
  }));
  if (changes.length === 0) return diagnosis;
  return { ...diagnosis, changes, evidence: `${diagnosis.evidence}\n${changesMarkdown(changes)}` };
}

export function describeChange({ at, summary }: RecentChange): string {
  const secs = (Date.now() - Date.parse(at)) / 1000;
  return `${summary}${secs < 60 ? '' : ` (seen ${duration(secs)} ago)`}`;
}

export function changesMarkdown(changes: readonly RecentChange[]): string {
  return `## recent_changes\n\n${changes.map((change) => `    ${describeChange(change)}\n`).join('')}`;
}

async function changesSince(services: Services, then: Look, now: Look): Promise<TimelineEntry[]> {
  const { changes } = await compareLooks(services, then, now);
  return changes.map(({ kind, subject, detail, topics }) => ({
    at: now.at,
    kind: 'change',
    title: `${kind} ${subject}: ${detail}`,
    topics,
    data: { subject },
  }));
}

/** A change to something that the symptom or a finding names comes first, then one on the same topic. */
function mostRelevant(entries: readonly TimelineEntry[], { symptom, findings }: Diagnosis): TimelineEntry[] {
  const asked = topicsOf(symptom ?? '').filter((topic) => NARROW_TOPICS.includes(topic));
  const found = topicsOf(findings.map(({ rule_id }) => rule_id).join(' '));
  const words = wordsOf([symptom ?? '', ...findings.map(({ message }) => message)].join(' '));
  const relevance = ({ topics = [], data }: TimelineEntry): number => {
    const subject = typeof data?.subject === 'string' ? data.subject : '';
    const names = [subject, /:(\d+)$/.exec(subject)?.[1] ?? '', subject.replace(/\.service$| .*/, '')];
    if (names.some((name) => mentions(words, name))) return 4;
    if (topics.some((topic) => topic === 'host' || asked.includes(topic))) return 3;
    if (topics.some((topic) => found.includes(topic))) return 2;
    return asked.length === 0 ? 1 : 0;
  };
  return top(entries, relevance, SHOWN).filter((entry) => relevance(entry) > 0);
}
