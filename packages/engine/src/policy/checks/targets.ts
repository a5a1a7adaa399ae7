import { isOption } from '../options.ts';

// An action's flags are not listed, so these guess which of its words are paths, and err towards too many.

export function operandsOf(words: string[]): string[] {
  return words.filter((word) => !isOption(word));
}

export function lastOperand(words: string[]): string[] {
  return operandsOf(words).slice(-1);
}

/** The values of an option, attached or not. The short one may end a cluster. */
export function optionValues(short: string, long: string): (words: string[]) => string[] {
  const option = new RegExp(`^(?:${long}(?:=|$)|-[a-zA-Z]*?${short.slice(1)})(.*)`, 's');
  return (words) =>
    words.flatMap((word, index) => {
      const attached = option.exec(word)?.[1];
      return attached === undefined ? [] : [attached || (words[index + 1] ?? '.')];
    });
}
