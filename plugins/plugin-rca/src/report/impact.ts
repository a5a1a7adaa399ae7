import { milestoneIn } from '../incident/milestones.ts';
import type { Evidence } from '../store/records.ts';
import { beginningOf } from '../timeline/incident-range.ts';
import { timeBetween, utcTime } from '../times.ts';
import { idsOf, type Case, type Claim } from './post-mortem.ts';

export function openingOf({ evidence }: Case): Evidence | undefined {
  return milestoneIn(evidence, 'opened') ?? evidence[0];
}

export function impactOf(found: Case): Claim[] {
  const { incident, evidence } = found;
  const began = beginningOf(incident);
  const opened = idsOf(openingOf(found));
  const after = (label: string, at: string | null | undefined, proof: Evidence | undefined): Claim[] => {
    if (!at) return [];
    const text = `${utcTime(at)} UTC, ${timeBetween(began, at)} after it ${incident.started_at ? 'began' : 'was opened'}.`;
    return [{ label, text, cites: proof ? [proof.id] : opened }];
  };
  const reopened = milestoneIn(evidence, 'reopened');
  const end = endOf(found);
  return [
    { label: incident.started_at ? 'Began' : 'Opened', text: `${utcTime(began)} UTC.`, cites: opened },
    ...after('Opened', incident.started_at && incident.created_at, undefined),
    ...after('Reopened', reopened?.at, reopened),
    ...after('Mitigated', incident.mitigated_at, milestoneIn(evidence, 'mitigated')),
    ...after('Recovered', incident.fault_ended_at, milestoneIn(evidence, 'recovered')),
    ...after('Closed', incident.closed_at, milestoneIn(evidence, 'closed')),
    end
      ? { label: 'Duration', text: `${timeBetween(began, end.at)}.`, cites: [...opened, ...end.cites] }
      : { label: 'Duration', text: 'No end is recorded.', cites: opened },
  ];
}

/** A measured recovery says best when the impact ended, then the mitigation, then the closing. */
export function endOf({ incident, evidence }: Case): { at: string; cites: string[] } | undefined {
  const ends = [
    [incident.fault_ended_at, 'recovered'],
    [incident.mitigated_at, 'mitigated'],
    [incident.closed_at, 'closed'],
  ] as const;
  for (const [at, milestone] of ends) if (at) return { at, cites: idsOf(milestoneIn(evidence, milestone)) };
  return undefined;
}
