import type { Host } from '@aic/plugin-sdk';
import { findIncident } from '../../../store/catalog.ts';
import { readHypotheses } from '../../../store/hypotheses-file.ts';
import { describeHypotheses } from '../../../terminal/describe.ts';
import { incidentFlag, RcaCommand, type Outcome } from '../../../terminal/rca-command.ts';

export class HypothesisList extends RcaCommand {
  static override summary = 'List the hypotheses, with the evidence for and against each.';
  static override flags = incidentFlag;

  protected async perform(host: Host): Promise<Outcome> {
    const { flags } = await this.parse(HypothesisList);
    const meta = findIncident(host, flags.incident);
    const hypotheses = readHypotheses(host, meta);
    const none = `${meta.id} has no hypothesis yet. Propose one: aic rca hypothesis add TEXT`;
    return {
      document: { schema_version: 1, incident: meta.id, hypotheses },
      lines: hypotheses.length > 0 ? describeHypotheses(hypotheses) : [none],
    };
  }
}
