const SIZE_UNITS = ['B', 'kB', 'MB', 'GB', 'TB', 'PB'];

/** In steps of 1024, so that it agrees with `df -h` and `free -h`. */
export function size(bytes: number): string {
  const step = Math.max(0, Math.min(SIZE_UNITS.length - 1, Math.floor(Math.log2(Math.max(1, bytes)) / 10)));
  const value = bytes / 1024 ** step;
  return `${Number(value.toFixed(value < 10 && step > 0 ? 1 : 0))} ${SIZE_UNITS[step] ?? ''}`;
}

export function percentOf(part: number, whole: number): number {
  return whole > 0 ? (100 * part) / whole : 0;
}

export function percent(value: number): string {
  return `${Math.round(value)}%`;
}

export function count(amount: number, one: string, many = `${one}s`): string {
  return `${amount} ${amount === 1 ? one : many}`;
}

export function duration(secs: number): string {
  if (secs < 120) return `${Math.round(secs)} s`;
  if (secs < 7200) return `${Math.round(secs / 60)} min`;
  return secs < 172_800 ? `${Math.round(secs / 3600)} h` : `${Math.round(secs / 86_400)} days`;
}

export function cores(amount: number): string {
  return count(Number(amount.toFixed(2)), 'core');
}
