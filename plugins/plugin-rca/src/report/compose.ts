import { milestoneIn } from '../incident/milestones.ts';
import type { Evidence } from '../store/records.ts';
import { beginningOf } from '../timeline/incident-range.ts';
import { momentsOf } from '../timeline/read-timeline.ts';
import { timeBetween, utcTime } from '../times.ts';
import { headline, oneLine, sentence } from '../words.ts';
import { circumstances, hypothesisClaims, leadingFindings, probableCause } from './cause.ts';
import { impactOf, openingOf } from './impact.ts';
import { idsOf, type Case, type Claim, type PostMortem, type Section } from './post-mortem.ts';

const MAX_QUOTED = 1000;
const HEAD_LINES = 150;
const TAIL_LINES = 50;
const MAX_LINE = 2000;

/** `account` is what a model wrote, already checked. */
export function compose(found: Case, account: Claim[] = []): PostMortem {
  const { id, title, status, severity, confidential } = found.incident;
  const cause = probableCause(found);
  const sections: Section[] = [
    { heading: 'Summary', prose: [...introduction(found), ...cause, ...outcome(found)] },
    { heading: 'Impact', list: impactOf(found) },
    { heading: 'Probable cause', prose: cause, list: circumstances(found) },
    { heading: 'Hypotheses', list: hypothesisClaims(found) },
    { heading: "A model's account", prose: account },
    { heading: 'Suggested follow-up', list: followUps(found) },
  ];
  return {
    title: oneLine(title),
    particulars: [id, status, severity, confidential && 'confidential'].filter((word) => typeof word === 'string'),
    sections: sections.filter(({ prose = [], list = [] }) => prose.length + list.length > 0),
    timeline: momentsOf(found),
    appendix: found.evidence.map((evidence) => ({ ...evidence, body: excerptOf(evidence) })),
  };
}

function introduction(found: Case): Claim[] {
  const { title, symptom, severity, created_at } = found.incident;
  const cites = idsOf(openingOf(found));
  const when = utcTime(created_at).slice(0, 16).replace(' ', ' at ');
  return [
    {
      text: `On ${when} UTC, ${severity ? `a ${severity}` : 'an'} incident was opened: ${sentence(oneLine(title))}`,
      cites,
    },
    ...(symptom ? [{ text: `The symptom: ${sentence(headline(symptom, MAX_QUOTED))}`, cites }] : []),
  ];
}

function outcome(found: Case): Claim[] {
  const { incident, evidence } = found;
  const steps = [
    ['It was mitigated', incident.mitigated_at, 'mitigated'],
    ['The fault ended', incident.fault_ended_at, 'recovered'],
    ['It was closed', incident.closed_at, 'closed'],
  ] as const;
  const claims = steps.flatMap(([words, at, milestone]) => {
    if (!at) return [];
    const proof = milestoneIn(evidence, milestone);
    const how = proof?.body.trim() ? `: ${headline(proof.body, MAX_QUOTED)}` : '';
    const text = sentence(`${words} after ${timeBetween(beginningOf(incident), at)}${how}`);
    return { text, cites: idsOf(proof ?? openingOf(found)) };
  });
  if (incident.status !== 'open') return claims;
  return [
    ...claims,
    { text: 'It is still open.', cites: idsOf(milestoneIn(evidence, 'reopened') ?? openingOf(found)) },
  ];
}

function followUps(found: Case): Claim[] {
  return leadingFindings(found).flatMap(({ followup, subject, evidence: id }) =>
    followup ? { label: oneLine(subject), text: oneLine(followup), cites: [id] } : [],
  );
}

/** The start and the end of a long body. */
export function excerptOf({ id, body }: Evidence, head = HEAD_LINES, tail = TAIL_LINES): string {
  const lines = body.trimEnd().split('\n');
  const omitted = lines.length - head - tail;
  if (omitted > 1) lines.splice(head, omitted, `… ${omitted} lines are left out here: aic rca show ${id}`);
  return lines.map((line) => (line.length > MAX_LINE ? `${line.slice(0, MAX_LINE)}…` : line)).join('\n');
}
