import type { Redacted } from '@aic/plugin-sdk';
import { digestText } from '../../digest/digester.ts';
import { excerpt } from '../../digest/excerpt.ts';
import { estimateTokens } from '../../llm/tokens.ts';

/** aic's own words at the head of a result, such as its exit code. */
const NOTES = /^(?:\[aic\] .{0,400}\n){0,4}/;
const NO_ROOM = '[aic] Left out for lack of room.' as Redacted;
const MIN_CHARACTERS = 40;

/** The text if it fits in `tokens`, else its most telling lines under a note that says so. */
export function shrink(text: Redacted, tokens: number): Redacted {
  if (estimateTokens(text) <= tokens) return text;
  const notes = NOTES.exec(text)?.[0] ?? '';
  const digest = digestText(text.slice(notes.length));
  const heading = `${notes}[aic] Too long, so this is a digest of ${digest.totalLines} lines; … marks what is left out.`;
  for (let characters = tokens * 4; characters >= MIN_CHARACTERS;) {
    const digested = `${heading}\n${excerpt(digest, characters)}`;
    const size = estimateTokens(digested);
    if (size <= tokens) return digested as Redacted;
    characters = Math.floor(characters * Math.min(0.9, tokens / size));
  }
  return NO_ROOM;
}
