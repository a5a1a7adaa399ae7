import type { Failure, Hit } from '@aic/plugin-sdk';
import { nearNames } from '../../../config/nearest-name.ts';

const OFFER =
  /did you mean|most similar|maybe you meant|perhaps you meant|similar (?:name|\w+) exists?|choose from|possibilities:|available \w+:/i;
const NAME = /(?<![\w-])-{0,2}[a-z][\w:-]*[a-z\d]/gi;
const PROSE = /^(?:did|you|mean|the|most|this|one|of|these|is|are|or|to|run|for|see|help)$/i;
const MAX_LINES = 8;

/** Of the names that the tool itself offers, those nearest to what was typed. Its word alone is not enough. */
export function toolSuggestions(failure: Failure, typed: string): { names: string[]; evidence: Hit[] } {
  const [offer] = failure.search(OFFER);
  if (!offer) return { names: [], evidence: [] };
  const below = failure.search(/^\s+(\S.*)/).filter(({ line }) => line > offer.line && line <= offer.line + MAX_LINES);
  const texts = [
    offer.text.slice(offer.text.search(OFFER)).replace(OFFER, ''),
    ...below.map(({ first }) => first.replace(/ #.*/, '')),
  ];
  const offered = texts.flatMap((text) => text.match(NAME) ?? []).filter((name) => name !== failure.command?.program);

  const close = failure.nearest(typed, offered);
  const looser = nearNames(
    typed,
    offered.filter((name) => !PROSE.test(name)),
    Math.min(3, Math.floor(typed.length / 2)),
  );
  const names = close.length > 0 ? close : looser.length === 1 ? looser : [];
  return { names, evidence: [offer, ...below].filter(({ text }) => names.some((name) => text.includes(name))) };
}
