import type { Host } from '@aic/plugin-sdk';
import type { Entry, Evidence, Meta } from '../store/records.ts';
import { byTime } from '../times.ts';
import { entriesOf, newEntries } from './entries.ts';
import { incidentRange } from './incident-range.ts';
import { rememberedCommands } from './remembered-commands.ts';

/** Charts run on for this long, to show the recovery. */
const AFTERMATH_MS = 30 * 60 * 1000;

export interface Surroundings {
  /** Commands, alerts, changes and measurements that no evidence holds yet, oldest first. */
  loose: Entry[];
  /** The snapshots of the time, as their source describes them. */
  snapshots: Record<string, unknown>[];
}

export async function lookAround(host: Host, meta: Meta, evidence: readonly Evidence[]): Promise<Surroundings> {
  const { from, to } = await incidentRange(host, meta);
  const all = await host.timeline({ from, to: new Date(to.getTime() + AFTERMATH_MS) });
  // This host's changes, alerts and measurements would pass for those of the host that the incident is about.
  const told = meta.host === undefined ? all : all.filter((entry) => entry.kind === 'command' || entry.host);
  const wanted = told.filter(({ kind, at, metrics }) => (kind === 'snapshot' ? metrics : new Date(at) <= to));
  const entries = [...rememberedCommands(host, meta), ...(await entriesOf(host, wanted))];
  return {
    loose: newEntries(entries, keptEntries(evidence)).sort(byTime),
    snapshots: told.filter(({ kind }) => kind === 'snapshot').map(({ at, data }) => data ?? { captured_at: at }),
  };
}

/** The entries that evidence holds, each with the id to cite for it. */
export function keptEntries(evidence: readonly Evidence[]): (Entry & { evidence: string })[] {
  return evidence.flatMap(({ id, entries }) => (entries ?? []).map((entry) => ({ ...entry, evidence: id })));
}
