import type { Host } from '@aic/plugin-sdk';
import { wordsOf } from '@aic/plugin-sdk/terminal/words';
import { addHypothesis } from '../../../incident/hypotheses.ts';
import { findIncident } from '../../../store/catalog.ts';
import { describeHypotheses } from '../../../terminal/describe.ts';
import { evidenceFlag, incidentFlag, RcaCommand, type Outcome } from '../../../terminal/rca-command.ts';

export class HypothesisAdd extends RcaCommand {
  static override summary = 'Propose a cause.';
  static override usage = 'rca hypothesis add TEXT';
  static override strict = false;
  static override flags = { ...incidentFlag, ...evidenceFlag };

  protected async perform(host: Host): Promise<Outcome> {
    const parsed = await this.parse(HypothesisAdd);
    const meta = findIncident(host, parsed.flags.incident);
    const hypothesis = await addHypothesis(host, meta, wordsOf(parsed).join(' '), parsed.flags);
    return {
      document: { schema_version: 1, incident: meta.id, ...hypothesis },
      lines: describeHypotheses([hypothesis]),
    };
  }
}
