import type { Objection } from '../rule.ts';
import { endOfPattern, endOfText } from './pattern.ts';

const EFFECTS: Record<string, string> = {
  w: 'writes a file',
  W: 'writes a file',
  r: 'reads another file',
  R: 'reads another file',
  e: 'runs a command',
};
const DELIMITER = /[!-,./:-@^_`|~]/y;

/** Accepts a sed script that only reads its input and prints to stdout. */
export function scanSed(script: string): Objection | undefined {
  let at = 0;
  const take = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = at;
    const text = pattern.exec(script)?.[0];
    at += text?.length ?? 0;
    return text;
  };
  const delimited = (...parts: (typeof endOfText)[]): boolean => {
    const delimiter = take(DELIMITER);
    return parts.every((endOf) => {
      const end = delimiter === undefined ? undefined : endOf(script, at, delimiter);
      at = end ?? at;
      return end !== undefined;
    });
  };
  const address = (): boolean => {
    if (take(/\d+(?:~\d+)?|[+~]\d+|\$/y) !== undefined || take(/\\|(?=\/)/y) === undefined) return true;
    return delimited(endOfPattern) && take(/[IM]*/y) !== undefined;
  };
  const command = (): boolean => {
    // Text to add runs to the end of its line. Reading the next line as commands errs on the side of refusing.
    if (take(/\{|[aic#][^\n]*/y) !== undefined) return true;
    if (take(/s/y)) {
      if (!delimited(endOfPattern, endOfText)) return false;
      take(/[gpiImM\d]*/y);
    } else if (take(/y/y)) {
      if (!delimited(endOfText, endOfText)) return false;
    } else if (!take(/[}=dDgGhHnNpPxzF]|[lqQ] *\d*|[:btT] *\w*/y)) {
      return false;
    }
    return take(/[ \t]*(?=[;}\n]|$)/y) !== undefined;
  };

  for (take(/[\s;]*/y); at < script.length; take(/[\s;]*/y)) {
    const addressed = address() && (take(/ *, */y) === undefined || address());
    take(/[ \t!]*/y);
    if (!addressed || !command()) return refusal(script.slice(at).trimStart());
  }
  return undefined;
}

function refusal(rest: string): Objection {
  const effect = EFFECTS[rest.charAt(0)] ?? 'cannot be read with certainty';
  return {
    tier: 'unknown',
    reason: `In the sed script, "${rest.slice(0, 20)}" ${effect}. Write one that only prints, such as sed -n 1,50p.`,
  };
}
