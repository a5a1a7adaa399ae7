const TOKEN = /\\.|\[[!^]?\]?(?:\[:[a-z]+:\]|(?!\[:[a-z]+:\])[^\]])*\]|./gsu;
const CLASSES: Record<string, string> = {
  digit: '0-9',
  lower: 'a-z',
  upper: 'A-Z',
  alpha: 'a-zA-Z',
  alnum: 'a-zA-Z0-9',
};

/** A test for the shell's `*`, `?` and `[…]`, with `\` quoting. It takes no more than pattern times text steps. */
export function wildcard(pattern: string): (text: string) => boolean {
  const steps = (pattern.match(TOKEN) ?? []).map((token) => (token === '*' ? undefined : characterTest(token)));
  return (text) => {
    const characters = Array.from(text);
    let [step, at, star, resume] = [0, 0, -1, 0];
    while (at < characters.length) {
      if (step < steps.length && !steps[step]) [star, resume, step] = [step, at, step + 1];
      else if (steps[step]?.(characters[at] ?? '')) [step, at] = [step + 1, at + 1];
      else if (star >= 0) [step, at] = [star + 1, ++resume];
      else return false;
    }
    return steps.slice(step).every((test) => !test);
  };
}

export function hasWildcard(pattern: string): boolean {
  return /[*?[]/.test(pattern.replace(/\\./gs, ''));
}

function characterTest(token: string): (character: string) => boolean {
  if (token === '?') return () => true;
  if (token.length < 3 || !token.startsWith('[')) {
    const literal = token.replace(/^\\(?=.)/s, '');
    return (character) => character === literal;
  }
  const negated = /^\[[!^]/.test(token);
  const members = token.slice(negated ? 2 : 1, -1).replace(/\[:([a-z]+):\]/g, (_, name: string) => CLASSES[name] ?? '');
  const ranges = [...members.matchAll(/\\?(.)(?:-\\?(.))?/gsu)];
  return (character) => ranges.some(([, low = '', high = low]) => character >= low && character <= high) !== negated;
}
