import { createInterface } from 'node:readline';
import { AicError } from '@aic/plugin-sdk';
import { AicCommand } from '@aic/plugin-sdk/command';
import { diagnoseAlert, type Order } from '../../diagnosis/diagnose-alert.ts';
import type { Outcome } from '../../events/event.ts';

export class WebhookDiagnoseCommand extends AicCommand<Outcome> {
  static override summary = "aicd's child: diagnose the alert that is ordered on stdin.";
  static override hidden = true;

  protected async execute(): Promise<Outcome> {
    await this.parse(WebhookDiagnoseCommand);
    // The next aicd takes the alert up again, so a child that has lost its own must not finish too.
    const orphaned = new AbortController();
    const input = createInterface({ input: process.stdin }).once('close', () => orphaned.abort());
    try {
      const first = await input[Symbol.asyncIterator]().next();
      if (first.done) {
        throw new AicError('usage.input', 'This command is for aicd.', { hint: 'Run `aic diagnose`.', exitCode: 2 });
      }
      return await diagnoseAlert(await this.host(), JSON.parse(first.value) as Order, orphaned.signal);
    } finally {
      process.stdin.destroy();
    }
  }

  protected render({ action }: Outcome): void {
    this.log(action);
  }
}
