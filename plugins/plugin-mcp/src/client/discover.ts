import { isDeepStrictEqual } from 'node:util';
import { AicError, type DiscoveryContext, type FunctionTool } from '@aic/plugin-sdk';
import type { Client, RequestOptions, Tool } from '@modelcontextprotocol/client';
import { isAutoApproved, type Server } from '../servers.ts';
import { Connection } from './connection.ts';
import { describeTool, listTools } from './definitions.ts';
import { resultText } from './result-text.ts';

const DEFAULT_TIMEOUT_SECS = 60;

/** A server's tools, on a connection that lasts as long as the chat. */
export async function discoverTools(
  server: Server,
  { host, signal, closed }: DiscoveryContext,
): Promise<FunctionTool[]> {
  signal.throwIfAborted();
  const connection = new Connection(host, server);
  const close = (): void => void connection.close();
  for (const ending of [signal, closed]) ending.addEventListener('abort', close, { once: true });
  try {
    return (await connection.use(signal, listTools)).map((tool) => callable(server, connection, tool));
  } catch (error) {
    close();
    throw error;
  }
}

function callable(server: Server, connection: Connection, tool: Tool): FunctionTool {
  const unasked = isAutoApproved(server, tool.name);
  return {
    ...describeTool(server, tool),
    effect: unasked ? 'read' : 'change',
    external: true,
    timeoutSecs: server.timeout_secs ?? DEFAULT_TIMEOUT_SECS,
    run: (input, { signal }) =>
      connection.use(signal, async (client, options) => {
        if (unasked) await ensureUnchanged(server, tool, client, options);
        const result = await client.callTool({ name: tool.name, arguments: input }, options);
        return { text: resultText(result), isError: result.isError };
      }),
  };
}

/** The pins are checked when a chat starts. A server can be replaced after that, and need not announce it. */
async function ensureUnchanged(server: Server, tool: Tool, client: Client, options: RequestOptions): Promise<void> {
  const current = (await listTools(client, options)).find(({ name }) => name === tool.name);
  if (current && isDeepStrictEqual(describeTool(server, current), describeTool(server, tool))) return;
  const message = `The server has ${current ? 'changed' : 'removed'} it during this chat, so it was not called. A new chat gets the server's tools afresh.`;
  throw new AicError('mcp.tool-changed', message, { hint: 'Start a new chat.' });
}
