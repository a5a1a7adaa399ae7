import type { Host } from '@aic/plugin-sdk';
import { Args } from '@oclif/core';
import { evidenceNamed } from '../../incident/add-evidence.ts';
import { findIncident } from '../../store/catalog.ts';
import { describeEvidence } from '../../terminal/describe.ts';
import { incidentFlag, RcaCommand, type Outcome } from '../../terminal/rca-command.ts';

export class RcaShow extends RcaCommand {
  static override summary = 'Print one piece of evidence whole.';
  static override args = { evidence: Args.string({ description: 'Such as E3.', required: true, ignoreStdin: true }) };
  static override flags = incidentFlag;

  protected async perform(host: Host): Promise<Outcome> {
    const { args, flags } = await this.parse(RcaShow);
    const meta = findIncident(host, flags.incident);
    const found = evidenceNamed(host, meta, [args.evidence]);
    return { document: { schema_version: 1, incident: meta.id, ...found[0] }, lines: found.flatMap(describeEvidence) };
  }
}
