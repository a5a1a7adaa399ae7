const MINUTE = 60;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** `2026-03-01 09:15:00` */
export function utcTime(at: string | number): string {
  return new Date(at).toISOString().slice(0, 19).replace('T', ' ');
}

export function localTime(at: string): string {
  const date = new Date(at);
  return utcTime(date.getTime() - date.getTimezoneOffset() * MINUTE * 1000);
}

/** In its two largest units: `1 h 5 min`. */
export function timeBetween(from: string, to: string): string {
  const secs = Math.max(0, Math.round((Date.parse(to) - Date.parse(from)) / 1000));
  const both = (large: number, largeName: string, small: number, smallName: string): string => {
    const rest = Math.floor((secs % large) / small);
    return `${Math.floor(secs / large)} ${largeName}${rest > 0 ? ` ${rest} ${smallName}` : ''}`;
  };
  if (secs >= DAY) return both(DAY, 'd', HOUR, 'h');
  if (secs >= HOUR) return both(HOUR, 'h', MINUTE, 'min');
  return secs >= MINUTE ? both(MINUTE, 'min', 1, 's') : `${secs} s`;
}

export function byTime(a: { at: string }, b: { at: string }): number {
  return Date.parse(a.at) - Date.parse(b.at);
}
