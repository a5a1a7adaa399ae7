import type { Host } from '@aic/plugin-sdk';
import { readEvidence } from '../store/evidence-file.ts';
import type { Entry, Evidence, Meta } from '../store/records.ts';
import { byTime } from '../times.ts';
import { headline, oneLine } from '../words.ts';
import { keptEntries, lookAround } from './surroundings.ts';

/** An entry, with the evidence that holds it once some does. */
export type CitedEntry = Entry & { evidence?: string };

export interface Timeline {
  incident: Meta;
  evidence: Evidence[];
  /** Oldest first. */
  entries: CitedEntry[];
  snapshots: Record<string, unknown>[];
}

/** One line of a timeline. */
export interface Moment {
  at: string;
  kind: string;
  text: string;
  detail?: string;
  evidence?: string;
}

export async function readTimeline(host: Host, incident: Meta): Promise<Timeline> {
  const evidence = readEvidence(host, incident);
  const { loose, snapshots } = await lookAround(host, incident, evidence);
  return { incident, evidence, entries: [...keptEntries(evidence), ...loose].sort(byTime), snapshots };
}

/** For `--json`. An entry has the shape of evidence, so that a script which knows only evidence can read it. */
export function eventsOf({ evidence, entries }: Timeline): { at: string }[] {
  const others = entries
    .filter(({ kind }) => kind !== 'snapshot')
    .map(({ at, kind, title, source, detail = '', evidence: kept_in = null }) => {
      return { id: null, at, kind: 'timeline', title, source, body: detail, tags: [kind], kept_in };
    });
  return [...evidence, ...others].sort(byTime);
}

/** For people. Evidence that holds entries is told through them. */
export function momentsOf({ evidence, entries }: Timeline): Moment[] {
  const own = evidence
    .filter((item) => !item.entries)
    .map((item) => ({ at: item.at, kind: item.kind, text: gistOf(item), evidence: item.id }));
  const others = entries
    .filter(({ kind }) => kind !== 'snapshot')
    .map(({ title, detail, ...entry }) => ({ ...entry, text: headline(title), detail: detail && headline(detail) }));
  return [...own, ...others].sort(byTime);
}

function gistOf({ kind, title, body, findings, tags }: Evidence): string {
  const [heading, start] = [headline(title), headline(body)];
  if (findings?.[0]) return `${heading}. ${oneLine(findings[0].message)}`;
  if (tags.includes('opened')) return `${heading}: ${headline(body.replace('\nSymptom:', ';'))}`;
  if (start === '' || heading.includes(start) || !['note', 'lifecycle'].includes(kind)) return heading;
  return heading === 'note' || start.startsWith(heading) ? start : `${heading}: ${start}`;
}
