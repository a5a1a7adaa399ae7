import { AicCommand } from '@aic/plugin-sdk/command';
import { untilInterrupted } from '@aic/plugin-sdk/terminal/interrupt';

export class McpServeCommand extends AicCommand<void> {
  static override summary = "Serve aic's read-only tools to another agent, over stdin and stdout.";
  static override description =
    'The last failed command and its explanation, diagnose, probes and safe commands. Every call is redacted and audited, and a command is classified and confined.';

  /** Stdout is the protocol's, so not even `--json` adds to it. */
  override run(): Promise<void> {
    return this.execute();
  }

  protected async execute(): Promise<void> {
    await this.parse(McpServeCommand);
    const host = await this.host();
    if (process.stdin.isTTY) host.log.warn('This is for an MCP client to start. It now waits for one; Ctrl-C ends it.');
    const { serve } = await import('../../serve/serve.ts');
    await untilInterrupted((signal) => serve(host, signal));
  }

  protected render(): void {}
}
