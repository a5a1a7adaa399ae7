import { readdirSync, readFileSync, readlinkSync, statSync, type Stats } from 'node:fs';

/** Processes and control groups vanish while they are read, and some are closed to this user: both give undefined. */
export function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export function readText(root: string, path: string): string {
  return readFileSync(below(root, path), 'utf8');
}

export function tryText(root: string, path: string): string | undefined {
  return attempt(() => readText(root, path));
}

/** Undefined also for `max`, a control group's word for no limit. */
export function tryNumber(root: string, path: string): number | undefined {
  const value = parseFloat(tryText(root, path) ?? '');
  return Number.isNaN(value) ? undefined : value;
}

export function tryList(root: string, path: string): string[] | undefined {
  return attempt(() => readdirSync(below(root, path)));
}

export function tryLink(root: string, path: string): string | undefined {
  return attempt(() => readlinkSync(below(root, path)));
}

export function tryStat(root: string, path: string): Stats | undefined {
  return attempt(() => statSync(below(root, path), { throwIfNoEntry: false }));
}

/** Where an absolute path of the host really is. */
export function below(root: string, path: string): string {
  return root === '/' ? path : root + path;
}

/** Each line that is not blank, split at white space. */
export function rows(text: string): string[][] {
  return text.split('\n').flatMap((line) => (line.trim() === '' ? [] : [line.trim().split(/\s+/)]));
}

/** Lines of `name value` or `name: value unit`, as in `meminfo`, `vmstat` and `memory.stat`. */
export function parseCounters(text = ''): Partial<Record<string, number>> {
  return Object.fromEntries(rows(text).map(([name = '', value]) => [name.replace(/:$/, ''), Number(value)]));
}
