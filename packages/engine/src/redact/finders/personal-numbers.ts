import { forEachMatch, onLinesWith } from '../span.ts';

const NUMBERS: readonly (readonly [kind: string, pattern: string])[] = [
  ['resident_number', String.raw`\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])-[1-8]\d{6}`],
  ['ssn', String.raw`(?!000|666)\d{3}-(?!00)\d\d-(?!0000)\d{4}`],
  ['card', String.raw`[2-69]\d{3}(?:(?: \d{4}){3}|(?:-\d{4}){3}|\d{12})|3\d{3}[ -]?\d{6}[ -]?\d{4,5}`],
  // Korean mobiles and land lines, North American numbers, and any with a country code.
  ['phone', String.raw`01[016-9](?:[-. ]\d{3,4}[-. ]|\d{4})\d{4}|0(?:2|[3-6][1-5]|70)-\d{3,4}-\d{4}`],
  ['phone', String.raw`(?:1-)?(?:\([2-9]\d\d\) ?\d{3}[-. ]|[2-9]\d\d-\d{3}-|[2-9]\d\d\.\d{3}\.)\d{4}`],
  ['phone', String.raw`\+[1-9](?:\d{10,12}|\d{0,2}[ -]\(?\d{1,4}\)?(?:[ -]\d{2,8}){1,4})`],
];

/** Not part of a hash, a UUID, a decimal or a path. */
const NUMBER = new RegExp(
  String.raw`(?=[\d(+][\d() .-]{9})(?<![\w/]|[0-9a-fA-F]{4}-|\d[.-])(?:${NUMBERS.map(([, pattern]) => `(${pattern})`).join('|')})(?!\w|-[0-9a-f]{4}|[.-]\d)`,
  'g',
);

/**
 * Each of the numbers holds one of these, and an access log's status and size do not. The digits are written out
 * because V8 makes a loop of `{4}`, and then cannot skip ahead.
 */
const HINT = /\d\d[-.]\d\d\d\d|[\d)][-. ]?\d\d\d \d\d\d\d|\d\d\d\d\d\d\d\d\d\d\d|\+[1-9]\d{0,2}[ -]/g;

export const findPersonalNumbers = onLinesWith(HINT, (text, spans) => {
  forEachMatch(text, NUMBER, (match) => {
    const kind = NUMBERS[match.indexOf(match[0], 1) - 1]?.[0] ?? 'number';
    const digits = match[0].replace(/\D/g, '');
    if (kind === 'card' && !passesLuhn(digits)) return;
    if (kind === 'phone' && (digits.length < 9 || digits.length > 15)) return;
    spans.push({ start: match.index, end: match.index + match[0].length, kind, personal: true });
  });
});

function passesLuhn(digits: string): boolean {
  let sum = 0;
  for (let place = 0; place < digits.length; place++) {
    const digit = Number(digits[digits.length - 1 - place]) * (place % 2 === 1 ? 2 : 1);
    sum += digit > 9 ? digit - 9 : digit;
  }
  return sum % 10 === 0;
}
