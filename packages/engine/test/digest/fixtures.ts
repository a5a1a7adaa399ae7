import { readFileSync } from 'node:fs';

/** What a real tool printed, with the machine's paths replaced. */
export function realLog(name) {
  return readFileSync(new URL(`fixtures/real/${name}.log`, import.meta.url), 'utf8');
}

/** Logs written for tools that cannot run in a test. `%%` starts one, and `»` marks its cause, if it has one. */
export function writtenLogs() {
  const all = readFileSync(new URL('fixtures/written.txt', import.meta.url), 'utf8');
  return all
    .split(/^%% /m)
    .slice(1)
    .map((entry) => {
      const [name, ...lines] = entry.split('\n');
      const marked = lines.findIndex((line) => line.startsWith('»'));
      return { name, text: lines.join('\n').replace('»', ''), line: marked === -1 ? undefined : marked + 1 };
    });
}

export function repeat(count, line) {
  return Array.from({ length: count }, (_, n) => `${line(n)}\n`).join('');
}
