import type { ToolDescription } from '@aic/plugin-sdk';
import type { Client, RequestOptions, Tool } from '@modelcontextprotocol/client';
import { fullName, type Server } from '../servers.ts';

/** Every page of the server's tools as they are now, without those that can only run as background tasks. */
export async function listTools(client: Client, options: RequestOptions): Promise<Tool[]> {
  if (!client.getServerCapabilities()?.tools) return [];
  const { tools } = await client.listTools(undefined, { ...options, cacheMode: 'refresh' });
  return tools.filter(({ execution }) => execution?.taskSupport !== 'required');
}

/** All that the model is told of a tool, which is therefore what is pinned. */
export function describeTool(server: Server, { name, title, description, inputSchema }: Tool): ToolDescription {
  return {
    name: fullName(server, name),
    description: description ?? title ?? name,
    parameters: plainObject(inputSchema),
  };
}

/**
 * Hosted models refuse a whole request over one schema with no `properties`, or with a choice at its top. The choice's
 * properties are kept, and the server enforces the rest.
 */
function plainObject(schema: Record<string, unknown>): Record<string, unknown> {
  const choices = ['anyOf', 'oneOf', 'allOf'];
  const branches = choices.flatMap((keyword) => schema[keyword] ?? []) as ({ properties?: object } | null)[];
  const properties = [...branches, schema].flatMap((branch) => Object.entries(branch?.properties ?? {}));
  const kept = Object.entries(schema).filter(([keyword]) => ![...choices, 'not', '$schema'].includes(keyword));
  return { ...Object.fromEntries(kept), properties: Object.fromEntries(properties) };
}
