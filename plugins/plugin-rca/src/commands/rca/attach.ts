import type { Host } from '@aic/plugin-sdk';
import { Args, Flags } from '@oclif/core';
import { addEvidence } from '../../incident/add-evidence.ts';
import { readAttachment } from '../../incident/read-attachment.ts';
import { findIncident } from '../../store/catalog.ts';
import { addedOutcome } from '../../terminal/added-outcome.ts';
import { incidentFlag, RcaCommand, type Outcome } from '../../terminal/rca-command.ts';

export class RcaAttach extends RcaCommand {
  static override summary = 'Keep a redacted copy of a text file, or of piped text, as evidence.';
  static override examples = ['journalctl -u api --since -1h | <%= config.bin %> rca attach - --title "API log"'];
  static override args = {
    file: Args.string({ description: 'A file, or - for stdin.', required: true, ignoreStdin: true }),
  };
  static override flags = {
    ...incidentFlag,
    title: Flags.string({ description: "What it is. Default: the file's name.", helpValue: 'TEXT' }),
  };

  protected async perform(host: Host): Promise<Outcome> {
    const { args, flags } = await this.parse(RcaAttach);
    const meta = findIncident(host, flags.incident);
    return addedOutcome(meta, await addEvidence(host, meta, await readAttachment(host, args.file, flags.title)));
  }
}
