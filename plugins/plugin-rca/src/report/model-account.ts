import { isAicError, type Host } from '@aic/plugin-sdk';
import { count } from '@aic/plugin-sdk/terminal/amounts';
import type { ModelChoice } from '../incident/diagnose-incident.ts';
import { momentsOf } from '../timeline/read-timeline.ts';
import { utcTime } from '../times.ts';
import { oneLine } from '../words.ts';
import { compose, excerptOf } from './compose.ts';
import type { Case, Claim } from './post-mortem.ts';

const INSTRUCTIONS = `Write the narrative of a blameless post-mortem in four to eight plain sentences: what happened, why, and how it ended.
Use only the material. End every sentence with the ids of the evidence for it, such as [E2] or [E2][E5].
Do not call a cause certain unless the material says that it is confirmed. Use no headings, lists or markdown.`;

const MAX_MOMENTS = 120;
/** `[E1]`, `[E1, E2]`, `[E1-E3]` or `(E1)`. A bare `E11000` is somebody's error code. */
const CITATION = /[[(]\s*E\d+(?:\s*(?:[,;–-]|and)\s*E?\d+)*\s*[\])]/gi;
const SENTENCE_END = new RegExp(String.raw`(?:[.!?](?=\s|\[|$)|[。！？])(?:\s*${CITATION.source})*[.]?|\n`, 'gi');

/** What a model makes of the case, less whatever it cannot back. With no model, or one that fails, nothing. */
export async function modelAccount(host: Host, found: Case, { provider, signal }: ModelChoice): Promise<Claim[]> {
  let answer: string | undefined;
  try {
    const material = materialOf(found);
    answer = await host.askModel({ feature: 'rca', instructions: INSTRUCTIONS, material, provider, signal });
  } catch (error) {
    if (signal?.aborted || (provider !== undefined && isAicError(error) && error.exitCode === 2)) throw error;
    host.log.warn(`The report has no account by a model. ${(error as Error).message}`);
  }
  if (answer === undefined) return [];
  const { accepted, rejected, unknown } = checkCitations(await host.redact(answer), found.evidence);
  if (rejected > 0) {
    const reason = unknown.length > 0 ? `evidence that does not exist (${unknown.join(', ')}), or none` : 'no evidence';
    host.log.warn(`Rejected ${count(rejected, 'sentence')} by the model, for citing ${reason}.`);
  }
  return accepted;
}

/** A sentence stands only if it cites evidence, and all that it cites exists. */
export function checkCitations(
  answer: string,
  evidence: readonly { id: string }[],
): { accepted: Claim[]; rejected: number; unknown: string[] } {
  const known = new Set(evidence.map(({ id }) => id));
  const claims = answer
    .replace(SENTENCE_END, '$&\0')
    .split('\0')
    .filter((text) => /\p{L}/u.test(text.replace(CITATION, '')) && !text.trimStart().startsWith('#'))
    .map(claimIn);
  const accepted = claims.filter(({ cites }) => cites.length > 0 && cites.every((id) => known.has(id)));
  const unknown = new Set(claims.flatMap(({ cites }) => cites.filter((id) => !known.has(id))));
  return { accepted, rejected: claims.length - accepted.length, unknown: [...unknown] };
}

function claimIn(sentence: string): Claim {
  // Whatever else is in brackets with an id, as in `[see E9]`, must resolve too.
  const groups = [...(sentence.match(CITATION) ?? []), ...(sentence.match(/\[[^[\]]*\]/g) ?? [])];
  const numbers = groups.flatMap(
    (group) => group.match(group.search(CITATION) === 0 ? /\d+/g : /(?<=\bE)\d+\b/g) ?? [],
  );
  const words = oneLine(sentence.replace(CITATION, '').replaceAll('**', ''));
  const text = words.replace(/^[-*] /, '').replace(/[ ,]+([.!?,])(?= |$)/g, '$1');
  return { text, cites: [...new Set(numbers.map((number) => `E${number}`))] };
}

function materialOf(found: Case): string {
  const cited = (ids: readonly (string | undefined)[]): string => ids.map((id) => (id ? `[${id}]` : '')).join('');
  const claims = compose(found).sections.flatMap(({ prose = [], list = [] }) => [...prose, ...list]);
  const moments = momentsOf(found).slice(-MAX_MOMENTS);
  return [
    'What is established:',
    ...new Set(claims.map(({ label, text, cites }) => `${label ? `${label}: ` : ''}${text} ${cited(cites)}`)),
    '\nTimeline (UTC):',
    ...moments.map(({ at, kind, text, evidence }) => `${utcTime(at)} ${kind}: ${text} ${cited([evidence])}`),
    '\nEvidence:',
    ...found.evidence.map((item) => `[${item.id}] ${item.title}\n${excerptOf(item, 25, 10)}`),
  ].join('\n');
}
