import { clip } from '../text/clip.ts';
import { citationIn } from './citations.ts';
import type { Lead } from './lead.ts';
import type { Reading } from './reading.ts';

const MAX_PART = 480;
const OPENING_MARK =
  /^(?:##\[group\]|E {3,}|npm (?:ERR!|error) |\[ERROR\] +|[●│×✖✕>*] |==\d+==|= note: |error: \|-?$|_{3,} |-{3,4} |\d+\) )/;
const CLOSING_MARK = / (?:_{3,}|stdout -{4}|\(?[\d.]+ ?m?s\)?)$/;

export interface Circumstances {
  test: readonly Reading[];
  frame: Reading | undefined;
  details: readonly Reading[];
  /** For a lead that does not itself speak of failure, the line that does. */
  verdict: Reading | undefined;
  /** What the command said last, if that may be a reason of its own. */
  remark: Reading | undefined;
}

/** Puts the lead into a sentence or two, adding no words but those that join the output's own. */
export function stateCause(
  { reading, heading, related }: Lead,
  { test, frame, details, verdict, remark }: Circumstances,
): string {
  const opening = heading ? words(heading).replace(/[:.]$/, '') : '';
  let cause = opening ? `${opening}: ${words(reading)}` : words(reading);
  const detail = details.map((line) => words(line).replace(/,$/, '')).join(', ');
  if (detail) cause += cause.endsWith(':') ? ` ${detail}` : ` (${detail})`;
  const place = frame && citationIn(frame);
  if (place) cause += ` (${place.file}:${place.line})`;
  if (verdict) cause += ` (${words(verdict)})`;

  const name = test.filter((line) => line !== reading).map((line) => words(line).replace(CLOSING_MARK, ''));
  if (name.length > 0) cause = `${name.join(' ').replace(/:$/, '')}: ${cause}`;
  else if (related && related.message !== reading.message && !reading.message.startsWith('Caused by'))
    cause += `, after ${words(related)}`;
  return remark ? `${cause.replace(/\.$/, '')}. Then: ${words(remark)}` : cause;
}

function words({ message }: Reading): string {
  return clip(message.replace(OPENING_MARK, '').replace(/\s+|\.{4,}/g, ' '), MAX_PART);
}
