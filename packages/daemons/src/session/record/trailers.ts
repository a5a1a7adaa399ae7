import { printedLine } from '@aic/engine/digest/text/line-splitter';

/** Given the end of an output in Latin-1, returns it without what the shell printed before it told of the end. */
export type Trimmer = (tail: string) => string;

/** A `%` in reverse video and a line of spaces, with which zsh saves a last line that has no newline. */
const ZSH_PADDING = /(?:(?:\x1b\[1m)?\x1b\[[37]m[%#](?:\x1b[[(][\d;]{0,9}[mB]|\x0f){1,6})? {8,}\r ?\r/g;

export function withoutLastLine(tail: string): string {
  return tail.slice(0, tail.lastIndexOf('\n') + 1);
}

/** An unfinished last line of nothing but escapes, such as a window title, is no line. */
export function withoutBlankEnd(tail: string): string {
  const whole = withoutLastLine(tail);
  return printedLine(tail.slice(whole.length)) === '' ? whole : tail;
}

export function withoutZshPadding(tail: string): string {
  return withoutBlankEnd(tail.slice(0, [...tail.matchAll(ZSH_PADDING)].at(-1)?.index));
}
