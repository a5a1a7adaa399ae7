// "Compatible" servers send null, or another type, where the API's own types promise a value.

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function objectOf(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

export function objectsOf(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

export function textOf(value: unknown): string {
  return typeof value === 'string' ? value : '';
}

/** A count of tokens. Zero is how some servers say that they did not count. */
export function countOf(value: unknown): number | undefined {
  return typeof value === 'number' && Number.isSafeInteger(value) && value > 0 ? value : undefined;
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A tool call's arguments. None at all is how a tool without parameters is called, unless the reply was cut short. */
export function parseArguments(text: string, truncated: boolean): JsonObject | undefined {
  const value = text.trim() === '' && !truncated ? {} : parseJson(text);
  return isObject(value) ? value : undefined;
}
