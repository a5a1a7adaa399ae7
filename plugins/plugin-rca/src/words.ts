import { AicError } from '@aic/plugin-sdk';

const MAX_HEADLINE = 200;

export function required(text: string, what: string, example: string): string {
  if (text.trim() !== '') return text.trim();
  throw new AicError('usage', `The ${what} is missing.`, { hint: `For example: ${example}`, exitCode: 2 });
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** The start of a text, as one line. Give it redacted text, since a secret that is cut may pass the redactor. */
export function headline(text: string, max = MAX_HEADLINE): string {
  const characters = Array.from(oneLine(text.trimStart().slice(0, max * 4)));
  return characters.length > max ? `${characters.slice(0, max - 1).join('')}…` : characters.join('');
}

export function sentence(text: string): string {
  return /[.!?…。]$/.test(text) ? text : `${text}.`;
}
