import { openModel } from '@aic/engine/llm/open-model';
import { remember, recall } from '@aic/engine/explain/terminal-memory';
import { AicError } from '@aic/plugin-sdk';
import { Flags } from '@oclif/core';
import { terminalId } from '../capture/terminal-id.ts';
import { CoreCommand } from '../core-command.ts';
import { Explaining } from '../explain/explaining.ts';
import { relayCommand } from '../explain/relay-command.ts';
import { providerFlag } from '../flags.ts';
import { printError } from '../startup/report-error.ts';
import { splitOffCommand } from '@aic/plugin-sdk/terminal/words';

const INTERRUPTED = 130;
const BROKEN_PIPE = 141;

export class Run extends CoreCommand<number> {
  static override summary = 'Run a command, and explain it if it fails.';
  static override description =
    "Its output is relayed byte for byte, the explanation goes to stderr, and aic exits with the command's code.";
  static override usage = 'run [FLAGS] -- COMMAND [ARGUMENT…]';
  static override examples = ['aic run -- make -j8'];
  static override strict = false;
  static override enableJsonFlag = false;
  static override flags = {
    provider: providerFlag,
    offline: Flags.boolean({ description: 'Ask no model.' }),
    'no-cache': Flags.boolean({ description: 'Ask the model even if it has answered this before.' }),
  };

  protected async execute(): Promise<number> {
    const [own, [program, ...args]] = splitOffCommand(this.argv, Run.flags);
    const { flags } = await this.parse(Run, own);
    if (!program)
      throw new AicError('usage.no-command', 'There is no command to run.', {
        hint: 'Write it after --, as in: aic run -- make',
        exitCode: 2,
      });
    const { engine } = this;
    const model = flags.offline ? undefined : openModel(engine, flags.provider);

    // If its reader goes, aic ends at once, and must not pass that off as the command's success.
    process.exitCode = BROKEN_PIPE;
    const failure = await relayCommand(engine, program, args);
    const { record } = failure;
    process.exitCode = record.exit_code;
    if (record.exit_code === 0 || record.exit_code === INTERRUPTED) {
      const terminal = terminalId(engine.env);
      remember(engine, terminal, { record, tried: recall(engine, terminal).tried });
      return record.exit_code;
    }

    try {
      process.stderr.write('\n');
      const explaining = new Explaining(engine, { model, useCache: !flags['no-cache'], output: process.stderr });
      const explanation = await explaining.explain(failure);
      if (explanation.fixes.length > 0)
        await (await import('../explain/offer-fix.ts')).offerFix(engine, { failure, explanation, explaining });
    } catch (error) {
      // Scripts go by the command's exit code, whatever became of explaining it.
      if (!(error instanceof Error && error.name === 'AbortError')) printError(error);
    }
    return record.exit_code;
  }

  protected render(): void {
    // The output was relayed as it came.
  }

  protected override exitCodeOf(exitCode: number): number {
    return exitCode;
  }
}
