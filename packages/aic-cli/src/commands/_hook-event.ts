import { Command } from '@oclif/core';

/** The Rust tool's hook files call this around every command, until `aic init` replaces them. */
export class HookEvent extends Command {
  static override hidden = true;
  static override strict = false;

  run(): Promise<void> {
    this.parsed = true;
    return Promise.resolve();
  }
}
