import { AicError, type Chat, type Host } from '@aic/plugin-sdk';
import { clip } from '../wording.ts';
import type { Answer } from './answer.ts';
import { forModels } from './for-models.ts';

export interface Kept {
  incidentId: string;
  evidenceId: string;
}

/** Offers an answer's summary as evidence: to the incident that is named, else the chat's, else the last updated. */
export async function keep(
  host: Host,
  answer: Answer,
  { source, incident, chat }: { source: string; incident?: string; chat?: Chat },
): Promise<Kept> {
  const query = await host.redact(answer.query);
  const [kept] = await host.emit('evidence.offered', {
    kind: 'observability',
    title: clip(`${answer.backend}: ${query.replace(/\s+/g, ' ')}`, 120),
    source,
    body: `Query: ${query}\nAsked at: ${new Date().toISOString()}\n${await forModels(host, answer)}`,
    incident,
    chat,
  });
  if (kept) return kept;
  throw new AicError('observability.not-kept', 'The result was not kept: no plugin here keeps incidents.', {
    hint: 'Run aic doctor, which says whether plugin-rca loads.',
  });
}

export function keptNotice({ incidentId, evidenceId }: Kept): string {
  return `Kept as ${evidenceId} of incident ${incidentId}.`;
}
