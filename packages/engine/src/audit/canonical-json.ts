type Tagged = string | boolean | null | Tagged[] | { [key: string]: Tagged };

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/**
 * One member of a valid JSON object, as it is hashed: compact, keys in byte order, numbers as they were written.
 * `JSON.parse` would turn 1.0 into 1, so numbers go through it as strings tagged `n`, and strings tagged `s`.
 */
export function canonicalMember(json: string, key: string): string {
  const tagged = json.replace(STRING_OR_NUMBER, (token) =>
    token.startsWith('"') ? `"s${token.slice(1)}` : `"n${token}"`,
  );
  return serialize((JSON.parse(tagged) as Record<string, Tagged>)[`s${key}`] ?? null);
}

function serialize(value: Tagged): string {
  if (typeof value === 'string') return value.startsWith('n') ? value.slice(1) : JSON.stringify(value.slice(1));
  if (value === null || typeof value === 'boolean') return String(value);
  if (Array.isArray(value)) return `[${value.map(serialize).join(',')}]`;
  const members = Object.entries(value)
    .map(([key, member]) => ({ order: Buffer.from(key), text: `${serialize(key)}:${serialize(member)}` }))
    .sort((one, other) => one.order.compare(other.order));
  return `{${members.map(({ text }) => text).join(',')}}`;
}
