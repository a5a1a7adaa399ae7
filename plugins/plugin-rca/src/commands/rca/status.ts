import type { Host } from '@aic/plugin-sdk';
import { Args, Flags } from '@oclif/core';
import { findIncident, listIncidents, orWarn } from '../../store/catalog.ts';
import { readHypotheses } from '../../store/hypotheses-file.ts';
import { folderOf } from '../../store/layout.ts';
import { describeHypotheses, describeIncident, describeList } from '../../terminal/describe.ts';
import { RcaCommand, type Outcome } from '../../terminal/rca-command.ts';

const LISTED = 20;

export class RcaStatus extends RcaCommand {
  static override summary = 'List the incidents, the last updated first, or show one.';
  static override hiddenAliases = ['rca:list'];
  static override args = { id: Args.string({ description: "The start of an incident's id.", ignoreStdin: true }) };
  static override flags = {
    limit: Flags.integer({ description: `How many to list. Default: ${LISTED}, or all with --json.`, min: 1 }),
  };

  protected async perform(host: Host): Promise<Outcome> {
    const { args, flags } = await this.parse(RcaStatus);
    if (args.id === undefined) {
      const incidents = listIncidents(host);
      const document = incidents.slice(0, flags.limit).map((meta) => ({ ...meta, path: folderOf(host, meta.id) }));
      return { document, lines: describeList(incidents, flags.limit ?? LISTED) };
    }
    const meta = findIncident(host, args.id);
    const hypotheses = describeHypotheses(orWarn(host, () => readHypotheses(host, meta)) ?? []);
    return { document: meta, lines: [...describeIncident(meta, folderOf(host, meta.id)), ...hypotheses] };
  }
}
