import type { RunningProcess } from '@aic/plugin-sdk';

const MAX_NAMES = 6;

/** `a`, `b` and `c`, each as code. A long list is cut short. */
export function listOf(names: readonly string[], conjunction: 'and' | 'or' = 'and'): string {
  const shown = [...new Set(names)].map((name) => `\`${name}\``);
  if (shown.length > MAX_NAMES) return `${shown.slice(0, MAX_NAMES).join(', ')} and ${shown.length - MAX_NAMES} more`;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1) ?? ''}`;
}

/** A sentence to follow a cause: the nearest names if there are any, else all that there are, else nothing. */
export function nearestOrAll(near: readonly string[], all: readonly string[] = []): string {
  if (near.length > 0) return ` The nearest is ${listOf(near, 'or')}.`;
  return all.length > 0 ? ` There ${all.length === 1 ? 'is only' : 'are'} ${listOf(all)}.` : '';
}

export function octal(mode: number): string {
  return mode.toString(8).padStart(3, '0');
}

export function processName({ name, pid }: RunningProcess): string {
  return `${name} (pid ${pid})`;
}

export function size(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(bytes, 1)) / 10));
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${['B', 'KiB', 'MiB', 'GiB', 'TiB'][power] ?? ''}`;
}
