import { hash } from 'node:crypto';
import { join } from 'node:path';
import type { Events, Host, IncidentProposal } from '@aic/plugin-sdk';
import { durationSetting } from '../settings.ts';
import { storedIncidents } from '../store/catalog.ts';
import { changeIncident } from '../store/change-incident.ts';
import type { Meta } from '../store/records.ts';
import { keptForm } from './add-evidence.ts';
import { startIncident } from './start-incident.ts';

/** Opens an incident for a fault, or adds to the one that it has. Returns the incident's id. */
export function acceptProposal(host: Host, proposal: IncidentProposal): Promise<string> {
  const { title, source, symptom, severity, startedAt } = proposal;
  // A chat's monitor, aicd's and a webhook may all propose at once.
  return host.store.withLock(join(host.store.folders.state, 'incident-proposals.lock'), async () => {
    const fault_key = hashOf(proposal.key);
    const started_at = pastTime(startedAt);
    const { id } =
      (await incidentOf(host, fault_key)) ??
      (await startIncident(host, { title, source, symptom, severity, started_at, fault_key, host: proposal.host }));
    await changeIncident(host, id, async (change) => {
      const { fault_ended_at, severity: known } = change.meta;
      if (fault_ended_at) await change.append({ kind: 'lifecycle', title: 'fault came back', source, body: title });
      for (const evidence of proposal.evidence) await change.append(keptForm(evidence));
      const worst = severity && (known === null || severity < known) ? severity : known;
      await change.save({ fault_ended_at: null, severity: worst });
    });
    return id;
  });
}

/** Notes the recovery. Whether the incident is over is for a person to say, so its status stays. */
export async function endFault(
  host: Host,
  { key, source, summary }: Events['fault.ended']['payload'],
): Promise<string | undefined> {
  const id = (await incidentOf(host, hashOf(key)))?.id;
  if (id === undefined) return undefined;
  await changeIncident(host, id, async (change) => {
    if (change.meta.fault_ended_at) return;
    await change.append({ kind: 'lifecycle', title: 'fault ended', source, body: summary, tags: ['recovered'] });
    // A recovery follows someone's mitigation, and must not draw their next note away from their own incident.
    await change.save({ fault_ended_at: change.now, updated_at: change.meta.updated_at });
  });
  return id;
}

/** A fault that comes back soon after it ended is flapping, and is still the same one. */
async function incidentOf(host: Host, faultKey: string): Promise<Meta | undefined> {
  const recent = Date.now() - (await durationSetting(host, 'recurrence_window'));
  return storedIncidents(host).find(
    ({ fault_key, status, fault_ended_at }) =>
      fault_key === faultKey && status !== 'closed' && (!fault_ended_at || Date.parse(fault_ended_at) > recent),
  );
}

/** A key may hold an address or an alert's labels. */
function hashOf(key: string): string {
  return hash('sha256', key).slice(0, 16);
}

/** Senders write year 1 for a time that they do not know, and their clocks may be ahead. */
function pastTime(text: string | undefined): string | undefined {
  const time = Date.parse(text ?? '');
  return time > 0 && time < Date.now() ? new Date(time).toISOString() : undefined;
}
