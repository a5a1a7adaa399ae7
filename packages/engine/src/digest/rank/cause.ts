import { clip } from '../text/clip.ts';
import { citationIn } from './citations.ts';
import type { Lead } from './lead.ts';
import { after } from './neighbours.ts';
import type { Reading } from './reading.ts';

const MAX_SENTENCE = 400;
const DECORATION =
  /^(?:E {3,}|npm (?:ERR!|error) |\[ERROR\] +|[●│×✖✕>*] |==\d+==|= note: |_{3,} |-{4} |\d+\) )| _{3,}$| stdout -{4}$/g;

export interface Circumstances {
  test: Reading | undefined;
  frame: Reading | undefined;
  details: readonly Reading[];
}

/** Puts the lead into a sentence or two, adding no words but those that join the output's own. */
export function stateCause(readings: readonly Reading[], lead: Lead, { test, frame, details }: Circumstances): string {
  const { reading, heading, related } = lead;
  const opening = heading && !heading.message.startsWith('* ') ? [heading] : [];
  const unfinished =
    reading.message.endsWith(':') && details.length === 0 ? after(readings, reading, 2).slice(0, 1) : [];
  let cause = [...opening, reading, ...unfinished].map(words).join(' ');
  if (details.length > 0) cause += ` (${details.map(words).join(', ')})`;
  const place = frame && citationIn(frame);
  if (place) cause += ` (${place.file}:${place.line})`;
  if (test) cause = `${words(test).replace(/:$/, '')}: ${cause}`;
  else if (related?.role === 'exception' && related.line < reading.line && !reading.message.startsWith('Caused by'))
    cause += `, after ${words(related)}`;
  return clip(cause, 2 * MAX_SENTENCE);
}

function words({ message }: Reading): string {
  return clip(message.replace(DECORATION, '').replace(/\s+/g, ' '), MAX_SENTENCE);
}
