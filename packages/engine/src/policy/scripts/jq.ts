import type { Objection } from '../rule.ts';

const CODE = /(?:\.|\$\s*)?[A-Za-z_]\w*|\S/g;
const STRING_END = /\\\(|\\.|"/gs;
const FORBIDDEN = /^(?:\$\s*ENV|env|import|include|modulemeta|#)$/;

/** Accepts a jq filter that reads neither the environment nor a module. A comment is refused: versions end it differently. */
export function scanJq(filter: string): Objection | undefined {
  /** For each open parenthesis, whether it is a string's `\(`. */
  const open: boolean[] = [];
  let inString = false;
  for (let at = 0; ;) {
    const pattern: RegExp = inString ? STRING_END : CODE;
    pattern.lastIndex = at;
    const token = pattern.exec(filter)?.[0];
    if (token === undefined) return undefined;
    at = pattern.lastIndex;

    if (token === '"') inString = !inString;
    else if (token === '(' || token === '\\(') {
      open.push(inString);
      inString = false;
    } else if (token === ')') inString = open.pop() ?? false;
    else if (FORBIDDEN.test(token) && !(token === 'env' && filter[at] === ':')) {
      return {
        tier: 'unknown',
        reason: `In the jq filter, ${token} could read the environment or another file. Leave it out.`,
      };
    }
  }
}
