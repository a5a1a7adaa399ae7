import type { Host } from '@aic/plugin-sdk';
import { Flags } from '@oclif/core';
import { addEvidence, noteOf } from '../../incident/add-evidence.ts';
import { findIncident } from '../../store/catalog.ts';
import { describeAdded } from '../../terminal/describe.ts';
import { diagnoseInTerminal } from '../../terminal/diagnose-in-terminal.ts';
import { idArg, modelFlags, RcaCommand, type Outcome } from '../../terminal/rca-command.ts';

export class RcaDiagnose extends RcaCommand {
  static override summary = "Look at the incident's host, and keep the findings as evidence.";
  static override args = idArg;
  static override flags = {
    note: Flags.string({ description: 'A note to add first, such as why you look again.', helpValue: 'TEXT' }),
    ...modelFlags,
  };

  protected async perform(host: Host): Promise<Outcome> {
    const { args, flags } = await this.parse(RcaDiagnose);
    const meta = findIncident(host, args.id);
    const evidence = flags.note ? [await addEvidence(host, meta, noteOf(flags.note, 'aic rca diagnose'))] : [];
    evidence.push(...(await diagnoseInTerminal(host, meta, flags)));
    return {
      document: { schema_version: 1, incident: meta.id, evidence },
      lines: evidence.flatMap((item) => describeAdded(meta.id, item)),
    };
  }
}
