import { runOwnCommand } from '@aic/engine/effects/run-own-command';
import { ownSandbox } from '@aic/engine/sandbox/own-sandbox';
import { AicError } from '@aic/plugin-sdk';
import { CoreCommand } from '../../core-command.ts';
import { sandboxFlags, sandboxRequest } from '../../sandbox/sandbox-flags.ts';
import { splitOffCommand } from '@aic/plugin-sdk/terminal/words';

export class SandboxRun extends CoreCommand<number> {
  static override summary = 'Run any command inside the sandbox.';
  static override description =
    'With no flags it can read the host, but for secrets, and can neither change it nor reach the network. ' +
    "Exits with the command's code, with 125 if it could not be confined, and with 127 if it was not found.";
  static override usage = 'sandbox run [FLAGS] -- COMMAND [ARGUMENT…]';
  static override examples = [
    'aic sandbox run -- sh ./collect-facts.sh',
    'aic sandbox run --enable workspace-write,network -- make',
  ];
  static override strict = false;
  static override enableJsonFlag = false;
  static override flags = sandboxFlags;

  protected async execute(): Promise<number> {
    const [own, [program, ...args]] = splitOffCommand(this.argv, sandboxFlags);
    const { flags } = await this.parse(SandboxRun, own);
    if (!program) {
      throw new AicError('usage.no-command', 'There is no command to run.', {
        hint: 'Write it after --, as in: aic sandbox run -- ps aux',
        exitCode: 2,
      });
    }
    return runOwnCommand(await ownSandbox(this.engine, sandboxRequest(flags)), [program, ...args]);
  }

  protected render(): void {
    // The command had aic's own streams.
  }

  protected override exitCodeOf(exitCode: number): number {
    return exitCode;
  }
}
