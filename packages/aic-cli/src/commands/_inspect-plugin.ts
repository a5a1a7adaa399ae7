import { systemReason } from '@aic/engine/config/system-error';
import { Command } from '@oclif/core';
import type { Depth, Inspection } from '../plugins/check/inspect-apart.ts';
import { inspectPlugin } from '../plugins/check/inspect-plugin.ts';

/** The child of `inspectApart`. */
export class InspectPlugin extends Command {
  static override hidden = true;
  static override strict = false;

  async run(): Promise<void> {
    const [depth, root] = this.argv as [Depth, string];
    // The plugin may have left a timer running.
    const answer = (inspection: Inspection): void => void process.send?.(inspection, () => process.exit());
    process.on('uncaughtException', (error) => {
      answer({ contributions: {}, problems: [`it failed in the background: ${systemReason(error)}`] });
    });
    answer(await inspectPlugin(this.config, root, depth));
  }
}
