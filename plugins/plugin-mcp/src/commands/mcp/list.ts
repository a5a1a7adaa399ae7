import { AicCommand } from '@aic/plugin-sdk/command';
import { untilInterrupted } from '@aic/plugin-sdk/terminal/interrupt';
import { withProgress } from '@aic/plugin-sdk/terminal/progress';
import { Args } from '@oclif/core';
import type { ServerReport } from '../../inspect/inspect-server.ts';
import { presentable } from '../../inspect/presentable.ts';
import { renderServer } from '../../inspect/render-servers.ts';
import { allServers, serverNamed } from '../../servers.ts';

interface Listing {
  servers: ServerReport[];
  whole: boolean;
}

export class McpListCommand extends AicCommand<Listing> {
  static override summary = 'Connect to the configured MCP servers, and list their tools.';
  static override args = {
    server: Args.string({ description: "Only this server, with each tool's whole definition.", ignoreStdin: true }),
  };

  protected async execute(): Promise<Listing> {
    const { args } = await this.parse(McpListCommand);
    const host = await this.host();
    const chosen = args.server === undefined ? allServers(host) : [serverNamed(host, args.server)];
    const { inspectServer } = await import('../../inspect/inspect-server.ts');
    const servers = await untilInterrupted((signal) =>
      withProgress('Asking the servers', Promise.all(chosen.map((server) => inspectServer(host, server, signal)))),
    );
    const shown = servers.map((server) => ({ ...server, tools: server.tools.map((tool) => presentable(host, tool)) }));
    return { servers: shown, whole: args.server !== undefined };
  }

  protected render({ servers, whole }: Listing): void {
    const text = servers.map((server) => renderServer(server, whole).join('\n')).join('\n\n');
    this.log(
      '%s',
      text || 'No MCP server is configured. Add [mcp.servers.NAME] to the config, with a url or a command.',
    );
  }

  protected override toDocument({ servers }: Listing): unknown {
    return { schema_version: 1, servers };
  }
}
