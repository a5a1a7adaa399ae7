import type { Failure, Hit } from '@aic/plugin-sdk';
import { nearNames } from '../../../config/nearest-name.ts';
import { slipCost } from '../matching/nearest.ts';

const OFFER =
  /did you mean|most similar|maybe you meant|perhaps you meant|similar (?:name|\w+) exists?|choose from|(?:not|be) one of|possibilities:|possible values|valid \w+ are|available \w+:|^(?:sub)?commands:/i;
const NAME = /(?<![\w-])-{0,2}[a-z][\w:-]*[a-z\d]/gi;
const MAX_LINES = 40;

/** Of the names that the tool itself offers, those nearest to what was typed. Its word alone is not enough. */
export function toolSuggestions(failure: Failure, typed: string): { names: string[]; evidence: Hit[] } {
  const [offer] = failure.search(OFFER);
  if (!offer) return { names: [], evidence: [] };
  const below = failure.search(/^\s+(\S.*)/).filter(({ line }) => line > offer.line && line <= offer.line + MAX_LINES);
  const texts = [
    offer.text.slice(offer.text.search(OFFER)).replace(OFFER, ''),
    ...below.map(({ first }) => first.replace(/ #.*|(?<=\w) {2}.*/, '')),
  ];
  const offered = texts.flatMap((text) => text.match(NAME) ?? []).filter((name) => name !== failure.command?.program);

  const close = failure.nearest(typed, offered);
  // Tools offer `fetch` for `watch`, which is an extension that is not installed rather than a slip.
  const looser = nearNames(typed, offered, 2).filter(
    (name) => slipCost(typed, name) <= 1 || (typed.length >= 6 && name[0] === typed[0]),
  );
  const names = close.length > 0 ? close : looser.length === 1 ? looser : [];
  return { names, evidence: [offer, ...below].filter(({ text }) => names.some((name) => text.includes(name))) };
}
