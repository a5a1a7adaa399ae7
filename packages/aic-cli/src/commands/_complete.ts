import { stripEscapes } from '@aic/plugin-sdk/terminal/escapes';
import { Command } from '@oclif/core';
import { candidatesFor } from '../completion/candidates.ts';

/** `aic _complete -- WORD…`, which the shells call at each Tab. A line is a candidate, a tab and its summary. */
export class Complete extends Command {
  static override hidden = true;
  static override strict = false;

  run(): Promise<void> {
    this.parsed = true;
    const lines = candidatesFor(this.config, this.argv.slice(1)).map(
      ({ word, summary }) => `${word}\t${summary.split('\n')[0] ?? ''}\n`,
    );
    process.stdout.write(stripEscapes(lines.join('')));
    return Promise.resolve();
  }
}
