const MAX_WORDS = 256;
const INNERMOST = /\\.|\{((?:\\.|[^{}\\])*)\}/gs;

/** `a{b,c}` and `{1..3}` in a pattern whose quoted characters are escaped. Undefined if they make too many words. */
export function expandBraces(pattern: string): string[] | undefined {
  const done = new Set<string>();
  const pending = [pattern];
  for (let steps = 0, word = pending.pop(); word !== undefined; word = pending.pop()) {
    if (++steps > 2 * MAX_WORDS) return undefined;
    const choices = expandOne(word);
    if (choices) pending.push(...choices.reverse());
    else done.add(word);
  }
  return [...done];
}

function expandOne(word: string): string[] | undefined {
  for (const { 0: whole, 1: inside, index } of word.matchAll(INNERMOST)) {
    const choices = inside === undefined ? undefined : (sequence(inside) ?? alternatives(inside));
    if (choices) return choices.map((choice) => word.slice(0, index) + choice + word.slice(index + whole.length));
  }
  return undefined;
}

function alternatives(inside: string): string[] | undefined {
  const choices = [...`${inside},`.matchAll(/((?:\\.|[^,\\])*),/gs)].map(([, choice = '']) => choice);
  return choices.length > 1 ? choices : undefined;
}

function sequence(inside: string): string[] | undefined {
  const [, from, to] = /^(\d{1,9}|[a-z])\.\.(\d{1,9}|[a-z])$/i.exec(inside) ?? [];
  if (from === undefined || to === undefined || /\d/.test(from) !== /\d/.test(to)) return undefined;
  const numeric = /\d/.test(from);
  const [first, last] = numeric ? [Number(from), Number(to)] : [from.charCodeAt(0), to.charCodeAt(0)];
  const width = /^0\d/.test(from) || /^0\d/.test(to) ? Math.max(from.length, to.length) : 0;
  return Array.from({ length: Math.min(Math.abs(last - first) + 1, 2 * MAX_WORDS) }, (_, step) => {
    const value = first + step * Math.sign(last - first);
    return numeric ? String(value).padStart(width, '0') : String.fromCharCode(value);
  });
}
