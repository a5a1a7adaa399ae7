import type { Host } from '@aic/plugin-sdk';
import { Flags } from '@oclif/core';
import { changeStatus, type Step } from '../incident/change-status.ts';
import { findIncident } from '../store/catalog.ts';
import { idArg, RcaCommand, type Outcome } from './rca-command.ts';

/** `mitigate`, `close` and `reopen`. */
export abstract class StepCommand extends RcaCommand {
  // The manifest takes no statics from beyond a class that has none.
  static override enableJsonFlag = true;
  static override args = idArg;
  static override flags = {
    note: Flags.string({ description: 'What was done, for the report and for `rca similar`.', helpValue: 'TEXT' }),
  };

  protected abstract readonly step: Step;

  protected async perform(host: Host): Promise<Outcome> {
    const { args, flags } = await this.parse({
      args: StepCommand.args,
      flags: StepCommand.flags,
      enableJsonFlag: true,
    });
    const meta = await changeStatus(host, findIncident(host, args.id), this.step, flags.note);
    const next = meta.status === 'closed' ? ` For its post-mortem: aic rca report ${meta.id} --write` : '';
    return { document: meta, lines: [`${meta.id} is ${meta.status}.${next}`] };
  }
}
