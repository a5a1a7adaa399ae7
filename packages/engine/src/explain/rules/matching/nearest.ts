import { nearNames } from '../../../config/nearest-name.ts';

const MAX_LENGTH = 128;
/** Their digits are part of a name, and are mistyped like letters. */
const NUMBERED_STANDARD = /^(?:sha(?:256|384|512)|x509|base64|pkcs12)/;

/** The likeliest of the names that `typed` could be a slip of: several if they tie. */
export function nearest(typed: string, names: Iterable<string>): string[] {
  if (typed.length < 2 || typed.length > MAX_LENGTH) return [];
  const letters = new Set(typed.toLowerCase());
  // Far cheaper than the edit distance, and rules out nearly all of a large folder.
  const sharesLetters = (name: string): boolean => {
    if (Math.abs(name.length - typed.length) > 2) return false;
    let strangers = 0;
    for (const letter of name.toLowerCase()) if (!letters.has(letter)) strangers++;
    return strangers <= 2;
  };
  const candidates = [...names].filter((name) => sharesLetters(name) && !isSibling(typed, name));
  const oneSlip = nearNames(typed, candidates, 1);
  const near =
    oneSlip.length > 0 || typed.length < 6 ? oneSlip : nearNames(typed, candidates, 2).filter(keepsStem(typed));
  const best = Math.min(...near.map((name) => slipCost(typed, name)));
  return near.filter((name) => slipCost(typed, name) === best).sort();
}

/** Fingers swap and drop letters more often than they add a stray one, and that more often than they hit another. */
export function slipCost(typed: string, name: string): number {
  const [a, b] = [typed.toLowerCase(), name.toLowerCase()];
  const sorted = (text: string): string => text.split('').sort().join('');
  const undoubled = (text: string): string => text.replace(/(.)\1/g, '$1');
  if (a === b) return 0;
  if (sorted(a) === sorted(b) || undoubled(a) === undoubled(b)) return 1;
  if (a.length === b.length) return 4;
  return a.length < b.length ? 2 : 3;
}

/** `report-2024` is not a slip of `report-2023`, nor `test_a.py` of `test_b.py`, nor `app.js` of `app.ts`. */
function isSibling(typed: string, name: string): boolean {
  if (NUMBERED_STANDARD.test(name) && !NUMBERED_STANDARD.test(typed) && slipCost(typed, name) <= 1) return false;
  const digits = (text: string): string => text.replace(/\D/g, '');
  if (digits(typed) !== digits(name) && digits(typed) !== '' && digits(name) !== '') return true;
  if (slipCost(typed, name) <= 1) return false;
  const withoutLabels = (text: string): string => text.replace(/(?<![a-z])[a-z](?![a-z])/gi, '_');
  if (withoutLabels(typed) === withoutLabels(name)) return true;
  const [[stem, ending], [otherStem, otherEnding]] = [splitEnding(typed), splitEnding(name)];
  if (ending === '' || otherEnding === '') return false;
  return stem === otherStem ? ending.length <= 2 && otherEnding.length <= 2 : stem.length < 3;
}

/** Two slips are too many for a short name with a long ending, and `unpack` is no slip of `pack`. */
function keepsStem(typed: string): (name: string) => boolean {
  const [stem] = splitEnding(typed);
  return (name) =>
    stem.length >= 6 &&
    !typed.endsWith(name) &&
    !name.endsWith(typed) &&
    (slipCost(typed, name) < 4 || stem.length >= 8);
}

function splitEnding(name: string): [stem: string, ending: string] {
  const dot = name.lastIndexOf('.');
  return dot > 0 ? [name.slice(0, dot), name.slice(dot + 1)] : [name, ''];
}
