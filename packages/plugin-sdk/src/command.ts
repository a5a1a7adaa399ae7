import { Command } from '@oclif/core';
import type { Host } from './contract/host.ts';
import { AicError } from './error.ts';

/** A command that returns typed data, which is either rendered for a person or printed for `--json`. */
export abstract class AicCommand<T> extends Command {
  static override enableJsonFlag = true;

  protected abstract execute(): Promise<T>;

  protected abstract render(result: T): void | Promise<void>;

  /** The `--json` document, where it is not the result itself. */
  protected toDocument?(result: T): unknown;

  /** The exit code, where a result can mean something other than 0. */
  protected exitCodeOf?(result: T): number;

  override async run(): Promise<void> {
    const result = await this.execute();
    if (this.jsonEnabled()) {
      process.stdout.write(`${JSON.stringify(this.toDocument ? this.toDocument(result) : result, null, 2)}\n`);
    } else {
      await this.render(result);
    }
    if (this.exitCodeOf) process.exitCode = this.exitCodeOf(result);
  }

  /** aic reports every error in one place, with or without `--json`. */
  protected override catch(error: Error): Promise<never> {
    const takesFreeWords = !this.ctor.strict;
    if (!takesFreeWords || !error.message.startsWith('Nonexistent flag')) return Promise.reject(error);
    const hint = 'If that is part of your text, put the whole text in quotes, or after --. --help lists the flags.';
    return Promise.reject(new AicError('usage', error.message.split('\n')[0] ?? '', { hint, exitCode: 2 }));
  }

  protected async host(): Promise<Host> {
    const { successes, failures } = await this.config.runHook('aic:host', {});
    if (!successes[0]) throw failures[0]?.error ?? new Error('This command runs only inside aic.');
    return successes[0].result as Host;
  }
}
