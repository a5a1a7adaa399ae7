import { testSandbox, type SandboxTest as Report } from '@aic/engine/effects/test-sandbox';
import { ownSandbox } from '@aic/engine/sandbox/own-sandbox';
import { CoreCommand } from '../../core-command.ts';
import { sandboxFlags, sandboxRequest } from '../../sandbox/sandbox-flags.ts';
import { untilInterrupted } from '@aic/plugin-sdk/terminal/interrupt';
import { withProgress } from '@aic/plugin-sdk/terminal/progress';
import { styleFor } from '@aic/plugin-sdk/terminal/style';
import { formatTable } from '@aic/plugin-sdk/terminal/table';

export class SandboxTest extends CoreCommand<Report> {
  static override summary = 'Prove with canaries that the sandbox holds on this host.';
  static override description =
    'Each canary is tried without the sandbox and then inside it, on files and loopback listeners made for the test. ' +
    'Exits with 1 if one fares otherwise than the profiles say, or if there is no sandbox.';
  static override flags = sandboxFlags;

  protected async execute(): Promise<Report> {
    const { flags } = await this.parse(SandboxTest);
    const own = await ownSandbox(this.engine, sandboxRequest(flags));
    return untilInterrupted((signal) => withProgress('Testing the sandbox', testSandbox(own, signal)));
  }

  protected render({ available, detail, ok, checks, limits }: Report): void {
    if (!available) {
      this.print(`There is no sandbox on this host. ${detail}`);
      return;
    }
    const style = styleFor(process.stdout);
    const rows = checks.map(({ status, name, control, confined }) => [status, name, control, confined]);
    const lines = formatTable([['', 'CANARY', 'UNCONFINED', 'SANDBOXED'], ...rows]);
    this.print(
      ...lines.map((line) => (line.startsWith('fail') ? style.red(line) : line)),
      '',
      ok ? style.green(`The sandbox holds: ${detail}.`) : style.red(`The sandbox does not hold: ${detail}.`),
      ...limits,
    );
  }

  protected override exitCodeOf({ ok }: Report): number {
    return ok ? 0 : 1;
  }
}
