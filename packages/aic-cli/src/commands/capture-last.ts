import { openModel } from '@aic/engine/llm/open-model';
import { Flags } from '@oclif/core';
import { noRecordError } from '../capture/no-record.ts';
import { runAgain } from '../capture/run-again.ts';
import { CoreCommand } from '../core-command.ts';
import { Explaining } from '../explain/explaining.ts';
import { lastFailure } from '../explain/last-failure.ts';
import { offerFix } from '../explain/offer-fix.ts';
import { providerFlag, recordFlag, sessionFlag } from '../flags.ts';

const INTERRUPTED = 130;

export class CaptureLast extends CoreCommand<number> {
  static override summary = 'Run the last command again to get its output, and explain it.';
  static override description = 'It asks first, and refuses a dangerous command with exit code 2.';
  static override enableJsonFlag = false;
  static override flags = {
    yes: Flags.boolean({ char: 'y', description: 'Run it without asking.' }),
    record: recordFlag,
    session: sessionFlag,
    provider: providerFlag,
    offline: Flags.boolean({ description: 'Ask no model.' }),
  };

  protected async execute(): Promise<number> {
    const { flags } = await this.parse(CaptureLast);
    const { engine } = this;
    const model = flags.offline ? undefined : openModel(engine, flags.provider);
    const last = await lastFailure(engine, flags);
    if (!last) throw noRecordError();

    const failure = await runAgain(engine, last.failure.record, flags);
    if (failure.record.exit_code === INTERRUPTED) return INTERRUPTED;

    process.stderr.write('\n');
    const explaining = new Explaining(engine, { model, useCache: true, output: process.stdout });
    await offerFix(engine, { failure, explaining, explanation: await explaining.explain(failure) });
    return explaining.modelFailed ? 1 : 0;
  }

  protected render(): void {
    // The output was relayed as it came.
  }

  protected override exitCodeOf(exitCode: number): number {
    return exitCode;
  }
}
