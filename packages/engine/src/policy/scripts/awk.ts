import type { Objection } from '../rule.ts';
import { endOfPattern } from './pattern.ts';

const TOKEN =
  /\\\n|[ \t\r]+|#[^\n]*|"(?:\\[^\n]|[^"\\\n])*"|[A-Za-z_]\w*|\d+\.?\d*(?:e[+-]?\d+)?|\|\||&&|\+\+|--|[\n!-~]/y;
const FORBIDDEN: Record<string, string> = {
  system: 'runs a command',
  extension: 'loads code',
  '@': 'loads or picks code',
  '|': 'runs a command',
  ENVIRON: 'reads the environment',
  ARGV: 'can open other files',
  SYMTAB: 'can open other files',
  '"': 'starts a string that does not end',
  '\\': 'is out of place',
};
/** After these a slash starts a pattern. */
const BEFORE_PATTERN = /^(?:[\n{}(,;!~=<>?:*%^+/[-]|&&|\|\||print|printf|return|else|do|exit)$/;
/** After these some awks divide and others start a pattern, so that the two would see different code. */
const BEFORE_EITHER = /^(?:\+\+|--|\$|length|getline|in|case|condition\))$/;
const CONTINUES_LINE = /^(?:[,?:]|&&|\|\|)$/;

/** Accepts an awk program that only reads its input and prints to stdout. */
export function scanAwk(program: string): Objection | undefined {
  /** For each open bracket, whether it holds the condition of a statement. */
  const open: boolean[] = [];
  let previous = '\n';
  let printDepth: number | undefined;
  let inGetline = false;

  for (let at = 0; at < program.length;) {
    TOKEN.lastIndex = at;
    let token = TOKEN.exec(program)?.[0];
    if (token === undefined) return refusal(program.charAt(at), 'is out of place');
    at += token.length;
    if (/^(?:[ \t\r#]|\\\n)/.test(token) || (token === '\n' && CONTINUES_LINE.test(previous))) continue;
    if (Object.hasOwn(FORBIDDEN, token)) return refusal(token, FORBIDDEN[token] ?? '');

    if (token === '/' && BEFORE_EITHER.test(previous)) return refusal(token, 'is ambiguous without parentheses');
    if (token === '/' && BEFORE_PATTERN.test(previous)) {
      const end = endOfPattern(program, at, '/');
      if (end === undefined) return refusal(token, 'starts a pattern with no certain end');
      [at, token] = [end, 'pattern'];
    } else if (token === '(' || token === '[') {
      open.push(/^(?:if|while|for|switch)$/.test(previous));
    } else if (token === ')' || token === ']') {
      if (open.pop()) token = 'condition)';
    } else if (token === 'print' || token === 'printf') {
      printDepth = open.length;
    } else if (token === 'getline') {
      inGetline = true;
    } else if (/^[\n;{}]$/.test(token) && open.length === 0) {
      [printDepth, inGetline] = [undefined, false];
    } else if (token === '>' && printDepth !== undefined && open.length <= printDepth) {
      return refusal(token, 'after print writes a file (put a comparison in parentheses)');
    } else if (token === '<' && inGetline) {
      return refusal(token, 'after getline opens another file');
    }
    previous = token;
  }
  return undefined;
}

function refusal(token: string, effect: string): Objection {
  return {
    tier: 'unknown',
    reason: `In the awk program, ${token} ${effect}. Write one that only reads its input and prints.`,
  };
}
