import type { Host, OpenTools } from '@aic/plugin-sdk';
import { fromJsonSchema, McpServer, type jsonSchemaValidator } from '@modelcontextprotocol/server';
import { IDENTITY } from '../identity.ts';

export const SERVED_TOOLS = ['last_failure', 'diagnose', 'run_probe', 'find_owners', 'run_command'];

const INSTRUCTIONS =
  'Read-only tools for the host that aic runs on. Start with last_failure for a command that failed, and with ' +
  'diagnose for a sick host. Secrets in results are destroyed, and personal data has aliases, which work in arguments.';

/** The chat's own text promises to ask the user. */
const RUN_COMMAND =
  'Runs a read-only command line on this host, in a sandbox with no network and no secret files. Anything that ' +
  'changes state or sends data is refused. There is no shell: quotes, globs, ~, |, &&, ||, ;, 2>&1 and 2>/dev/null ' +
  'work, and $(…), variables, loops and > do not.';

/** The gate checks the arguments, so that a bad call is audited like any other. */
const LEFT_TO_THE_GATE: jsonSchemaValidator = {
  getValidator: () => (input) => ({ valid: true, data: input as never, errorMessage: undefined }),
};

export function aicServer(host: Host, tools: OpenTools): McpServer {
  const server = new McpServer(IDENTITY, { instructions: INSTRUCTIONS });
  for (const { name, description, parameters } of tools.descriptions) {
    const definition = {
      description: name === 'run_command' ? RUN_COMMAND : description,
      inputSchema: fromJsonSchema(parameters, LEFT_TO_THE_GATE),
      annotations: { readOnlyHint: true, openWorldHint: false },
    };
    server.registerTool(name, definition, async (input, { mcpReq }) => {
      const { status, text, corr } = await tools.call(name, input, mcpReq.signal);
      await host.audit('mcp_served', { tool: name, corr, status });
      return { content: [{ type: 'text', text }], isError: status !== 'ok' };
    });
  }
  return server;
}
