import { wildcard } from '../../policy/wildcard.ts';

const MAX_ALTERNATIVES = 64;

/** A test of relative paths for `*`, `?`, `[…]`, `{a,b}` and `**`. A pattern with no slash matches names at any depth. */
export function globPattern(pattern: string): (path: string) => boolean {
  const tests = alternatives(pattern.replace(/^\.\//, '')).map((one) =>
    pathTest(one.includes('/') ? one : `**/${one}`),
  );
  return (path) => tests.some((test) => test(path.split('/')));
}

function alternatives(pattern: string): string[] {
  const finished: string[] = [];
  const pending = [pattern];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const [braces, choices] = /\{([^{}]*)\}/.exec(next) ?? [];
    if (braces === undefined || choices === undefined) finished.push(next);
    else for (const choice of choices.split(',')) pending.push(next.replace(braces, () => choice));
    if (finished.length + pending.length > MAX_ALTERNATIVES) {
      throw new Error(`The pattern has more than ${MAX_ALTERNATIVES} alternatives.`);
    }
  }
  return finished;
}

function pathTest(pattern: string): (names: readonly string[]) => boolean {
  const steps = pattern.split('/').map((part) => (part === '**' ? undefined : wildcard(part)));
  return (names) => {
    // How many names the steps so far can have taken, in rising order.
    let taken = [0];
    for (const step of steps) {
      const [fewest] = taken;
      if (fewest === undefined) return false;
      taken = step
        ? taken.filter((count) => count < names.length && step(names[count] ?? '')).map((count) => count + 1)
        : Array.from({ length: names.length - fewest + 1 }, (_, more) => fewest + more);
    }
    return taken.includes(names.length);
  };
}
