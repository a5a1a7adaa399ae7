import { AicError, isAicError, type Chat, type Events, type Host } from '@aic/plugin-sdk';
import { clip } from '../wording.ts';
import type { Answer } from './answer.ts';
import { forModels } from './for-models.ts';

/** A failure to keep is a result, so that the answer is still shown. */
export type Keeping = Events['evidence.offered']['result'] | AicError;

interface Wish {
  keep?: boolean;
  incident?: string;
  source: string;
  chat?: Chat;
}

/** If asked to, offers an answer's summary as evidence: to the incident named, else the chat's, else the last updated. */
export async function keepIfAsked(host: Host, answer: Answer, wish: Wish): Promise<Keeping | undefined> {
  const { keep, incident, source, chat } = wish;
  if (keep !== true && incident === undefined) return undefined;
  const query = await host.redact(answer.query);
  const title = clip(`${answer.backend}: ${query.replace(/\s+/g, ' ')}`, 120);
  const body = `Query: ${query}\nAsked at: ${new Date().toISOString()}\n${await forModels(host, answer)}`;
  try {
    const [kept] = await host.emit('evidence.offered', { kind: 'observability', title, source, body, incident, chat });
    const hint = 'aic doctor says whether plugin-rca loads.';
    return kept ?? new AicError('observability.not-kept', 'No plugin here keeps incidents.', { hint });
  } catch (error) {
    if (isAicError(error)) return error;
    throw error;
  }
}

export function keepingRemarks(keeping: Keeping | undefined): string[] {
  if (!keeping) return [];
  if (isAicError(keeping)) return [`The result was not kept. ${keeping.message} ${keeping.hint}`];
  return [`Kept as ${keeping.evidenceId} of incident ${keeping.incidentId}.`];
}
