import { AicError, type Evidence as OfferedEvidence, type Finding, type Host } from '@aic/plugin-sdk';
import { changeIncident } from '../store/change-incident.ts';
import { readEvidence } from '../store/evidence-file.ts';
import type { Evidence, KeptFinding, Meta, NewEvidence } from '../store/records.ts';
import { rememberCommands } from '../timeline/remembered-commands.ts';
import { required } from '../words.ts';

export async function addEvidence(host: Host, meta: Meta, evidence: NewEvidence): Promise<Evidence> {
  const added = await changeIncident(host, meta.id, async (change) => {
    const line = await change.append(evidence);
    await change.touch();
    return line;
  });
  await rememberCommands(host, { ...meta, updated_at: added.at });
  return added;
}

export function noteOf(text: string, source: string): NewEvidence {
  return { kind: 'note', title: 'note', source, body: required(text, 'note', 'aic rca note "rolled back to v41"') };
}

/** Evidence from a diagnosis or another plugin, as it is kept. */
export function keptForm({ kind, title, source, body, findings }: OfferedEvidence): NewEvidence {
  return { kind, title, source, body, findings: findings?.map(keptFinding) };
}

/** The evidence that the user means by `E3`, `e3`, `[E3]` or `3`. */
export function evidenceNamed(host: Host, meta: Meta, names: readonly string[]): Evidence[] {
  const all = names.length > 0 ? readEvidence(host, meta) : [];
  return names.map((name) => {
    const id = name.trim().replace(/^\[?e?(\d+)\]?$/i, 'E$1');
    const found = all.find((evidence) => evidence.id === id);
    if (found) return found;
    throw new AicError('rca.no-evidence', `${meta.id} has no evidence ${name}.`, {
      hint: `Run \`aic rca timeline ${meta.id}\` to see the ids.`,
    });
  });
}

function keptFinding({ rule_id, severity, host, subject, message, culprit, suggested_followup }: Finding): KeptFinding {
  return { rule_id, severity, host, subject, message, culprit: culprit?.name ?? null, followup: suggested_followup };
}
