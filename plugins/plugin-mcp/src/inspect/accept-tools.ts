import { AicError, type Host } from '@aic/plugin-sdk';
import { namesTool, type Server } from '../servers.ts';
import { inspectServer, type ToolReport } from './inspect-server.ts';
import { presentable } from './presentable.ts';

/** Pins the server's changed tools as they are now, or only those of them that are named. */
export async function acceptTools(
  host: Host,
  server: Server,
  names: readonly string[],
  signal: AbortSignal,
): Promise<ToolReport[]> {
  const { error, tools } = await inspectServer(host, { ...server, enabled: true }, signal);
  if (error) throw new AicError('mcp.server', `${server.name}: ${error.message}`, { hint: error.hint });

  const unknown = names.find((name) => !tools.some(({ tool }) => namesTool(server, name, tool)));
  if (unknown !== undefined) {
    throw new AicError('mcp.no-tool', host.forTerminal(`${server.name} has no tool named "${unknown}".`), {
      hint: '"aic mcp list" shows its tools.',
      exitCode: 2,
    });
  }
  const isChosen = ({ tool }: ToolReport): boolean =>
    names.length === 0 || names.some((name) => namesTool(server, name, tool));
  const accepted = tools.filter((tool) => tool.changed && isChosen(tool));
  for (const tool of accepted) await host.toolPins.accept(tool);
  return accepted.map((tool) => presentable(host, { ...tool, changed: false }));
}
