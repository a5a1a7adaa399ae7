import type { Host } from '@aic/plugin-sdk';
import { Args, Flags } from '@oclif/core';
import { judgeHypothesis, type Verdict } from '../incident/hypotheses.ts';
import { findIncident } from '../store/catalog.ts';
import { describeHypotheses } from './describe.ts';
import { evidenceFlag, incidentFlag, RcaCommand, type Outcome } from './rca-command.ts';

/** `hypothesis support`, `refute`, `confirm` and `reject`. */
export abstract class VerdictCommand extends RcaCommand {
  // The manifest takes no statics from beyond a class that has none.
  static override enableJsonFlag = true;
  static override args = { hypothesis: Args.string({ description: 'Such as H1.', required: true, ignoreStdin: true }) };
  static override flags = {
    ...incidentFlag,
    ...evidenceFlag,
    note: Flags.string({ description: 'Why. It becomes evidence, and is linked.', helpValue: 'TEXT' }),
  };

  protected abstract readonly verdict: Verdict;

  protected async perform(host: Host): Promise<Outcome> {
    const { args, flags } = await this.parse({
      args: VerdictCommand.args,
      flags: VerdictCommand.flags,
      enableJsonFlag: true,
    });
    const meta = findIncident(host, flags.incident);
    const hypothesis = await judgeHypothesis(host, meta, args.hypothesis, this.verdict, flags);
    return {
      document: { schema_version: 1, incident: meta.id, ...hypothesis },
      lines: describeHypotheses([hypothesis]),
    };
  }
}
