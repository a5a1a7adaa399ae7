import type { Host } from '@aic/plugin-sdk';
import { wordsOf } from '@aic/plugin-sdk/terminal/words';
import { addEvidence, noteOf } from '../../incident/add-evidence.ts';
import { findIncident } from '../../store/catalog.ts';
import { addedOutcome } from '../../terminal/added-outcome.ts';
import { incidentFlag, RcaCommand, type Outcome } from '../../terminal/rca-command.ts';

export class RcaNote extends RcaCommand {
  static override summary = 'Add a note to an incident.';
  static override usage = 'rca note TEXT';
  static override examples = [
    '<%= config.bin %> rca note "rolled back to v41"',
    '<%= config.bin %> rca note -- "-40% traffic"',
  ];
  static override strict = false;
  static override flags = incidentFlag;

  protected async perform(host: Host): Promise<Outcome> {
    const parsed = await this.parse(RcaNote);
    const note = noteOf(wordsOf(parsed).join(' '), 'aic rca note');
    const meta = findIncident(host, parsed.flags.incident);
    return addedOutcome(meta, await addEvidence(host, meta, note));
  }
}
