import type { Host } from '@aic/plugin-sdk';
import { Flags } from '@oclif/core';
import { findSimilar } from '../../incident/find-similar.ts';
import { findIncident } from '../../store/catalog.ts';
import { describeSimilar } from '../../terminal/describe.ts';
import { idArg, RcaCommand, type Outcome } from '../../terminal/rca-command.ts';

export class RcaSimilar extends RcaCommand {
  static override summary = 'Find earlier incidents with the same findings, and show how they were closed.';
  static override args = idArg;
  static override flags = { limit: Flags.integer({ description: 'How many to show.', default: 5, min: 1 }) };

  protected async perform(host: Host): Promise<Outcome> {
    const { args, flags } = await this.parse(RcaSimilar);
    const meta = findIncident(host, args.id);
    const similar = findSimilar(host, meta).slice(0, flags.limit);
    return { document: { schema_version: 1, incident: meta.id, similar }, lines: describeSimilar(meta.id, similar) };
  }
}
