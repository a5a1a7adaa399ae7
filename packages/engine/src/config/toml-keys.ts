const KEY_PART = String.raw`(?:[^\s.="'[\]#]+|"[^"]*"|'[^']*')`;
const KEY = String.raw`${KEY_PART}(?:\s*\.\s*${KEY_PART})*`;
const HEADER = new RegExp(String.raw`^\s*\[\[?\s*(${KEY})\s*\]`);
const ASSIGNMENT = new RegExp(String.raw`^\s*(${KEY})\s*=`);

/** `a."b.c".d` → `['a', 'b.c', 'd']` */
export function splitKey(key: string): string[] {
  return (key.match(new RegExp(KEY_PART, 'g')) ?? []).map((part) => part.replace(/^["']|["']$/g, ''));
}

export function dottedKey(path: readonly string[]): string {
  return path.map((part) => (/^[\w-]+$/.test(part) ? part : JSON.stringify(part))).join('.');
}

export function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

export function valueAt(data: unknown, path: readonly string[]): unknown {
  return path.reduce(
    (parent, key) =>
      typeof parent === 'object' && parent !== null && Object.hasOwn(parent, key)
        ? (Reflect.get(parent, key) as unknown)
        : undefined,
    data,
  );
}

/** The line that sets `path`, or else the closest table or list around it. The parser keeps no positions. */
export function lineOfKey(text: string, path: readonly string[]): number {
  let table: string[] = [];
  let best = { line: 1, depth: 0 };
  for (const [index, source] of text.split('\n').entries()) {
    const header = HEADER.exec(source)?.[1];
    if (header) table = splitKey(header);
    const here = [...table, ...splitKey(ASSIGNMENT.exec(source)?.[1] ?? '')].slice(0, path.length);
    if (here.length > best.depth && here.every((part, at) => part === path[at])) {
      best = { line: index + 1, depth: here.length };
    }
  }
  return best.line;
}
