import { once } from 'node:events';
import { CoreCommand } from '../core-command.ts';

export class Redact extends CoreCommand<void> {
  static override summary = 'Filter stdin to stdout exactly as text bound for a model is filtered.';
  static override examples = ['aic redact < app.log > shareable.log'];
  static override enableJsonFlag = false;

  protected async execute(): Promise<void> {
    await this.parse(Redact);
    const { redactor, audit, warn } = this.engine;
    if (!redactor.enabled) {
      warn('AIC_REDACT=off is set, so nothing is redacted.');
      await audit.tryRecord('redact_bypassed', { feature: 'redact' });
    }
    await redactor.loadStoredSecrets();
    const stream = redactor.stream();
    for await (const piece of process.stdin.setEncoding('utf8')) {
      if (!process.stdout.write(stream.write(piece as string))) await once(process.stdout, 'drain');
    }
    process.stdout.write(stream.end());
  }

  protected render(): void {
    // The text has already streamed.
  }
}
