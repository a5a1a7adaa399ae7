import { AicCommand } from '@aic/plugin-sdk/command';
import { untilInterrupted } from '@aic/plugin-sdk/terminal/interrupt';
import { withProgress } from '@aic/plugin-sdk/terminal/progress';
import { Args, Flags } from '@oclif/core';
import type { ToolReport } from '../../inspect/inspect-server.ts';
import { renderDefinition } from '../../inspect/render-servers.ts';
import { serverNamed } from '../../servers.ts';

export class McpAcceptCommand extends AicCommand<ToolReport[]> {
  static override summary = "Accept a server's changed tool definitions, so that auto_approve covers them again.";
  static override description = 'Read them first, with "aic mcp list SERVER".';
  static override args = {
    server: Args.string({ description: 'Its name in the config.', required: true, ignoreStdin: true }),
  };
  static override flags = {
    tool: Flags.string({ description: 'Only this tool.', helpValue: 'NAME', multiple: true, multipleNonGreedy: true }),
  };

  protected async execute(): Promise<ToolReport[]> {
    const { args, flags } = await this.parse(McpAcceptCommand);
    const host = await this.host();
    const server = serverNamed(host, args.server);
    const { acceptTools } = await import('../../inspect/accept-tools.ts');
    return untilInterrupted((signal) =>
      withProgress('Asking the server', acceptTools(host, server, flags.tool ?? [], signal)),
    );
  }

  protected render(accepted: ToolReport[]): void {
    const lines = accepted.length > 0 ? ['Accepted:', ...accepted.flatMap(renderDefinition)] : ['Nothing has changed.'];
    this.log('%s', lines.join('\n'));
  }

  protected override toDocument(accepted: ToolReport[]): unknown {
    return { schema_version: 1, accepted };
  }
}
