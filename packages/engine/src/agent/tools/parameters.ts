/** A tool's JSON Schema. Every word of it is sent with every request, so the tools say only what a name does not. */
export function parameters(
  types: Record<string, 'string' | 'integer' | 'boolean'>,
  ...required: string[]
): Record<string, unknown> {
  const properties = Object.fromEntries(Object.entries(types).map(([name, type]) => [name, { type }]));
  return { type: 'object', properties, ...(required.length > 0 && { required }) };
}
