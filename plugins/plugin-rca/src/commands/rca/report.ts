import type { Host } from '@aic/plugin-sdk';
import { untilInterrupted } from '@aic/plugin-sdk/terminal/interrupt';
import { withProgress } from '@aic/plugin-sdk/terminal/progress';
import { Flags } from '@oclif/core';
import { makeReport } from '../../report/make-report.ts';
import { findIncident } from '../../store/catalog.ts';
import { idArg, modelFlags, RcaCommand, type Outcome } from '../../terminal/rca-command.ts';
import { eventsOf } from '../../timeline/read-timeline.ts';

export class RcaReport extends RcaCommand {
  static override summary = "Write an incident's post-mortem, in which every claim cites its evidence.";
  static override args = idArg;
  static override flags = {
    write: Flags.boolean({ description: "Also save it as report.md in the incident's folder." }),
    html: Flags.boolean({ description: 'Save it as report.html, one page with charts, and print the path.' }),
    ...modelFlags,
  };

  protected async perform(host: Host): Promise<Outcome> {
    const { args, flags } = await this.parse(RcaReport);
    const meta = findIncident(host, args.id);
    const request = { write: flags.write, html: flags.html, provider: flags.provider, analyze: !flags['no-analyze'] };
    const { found, markdown, html, files } = await untilInterrupted((signal) =>
      withProgress('Writing the report', makeReport(host, meta, { ...request, signal })),
    );
    const written = files.at(-1) ?? null;
    if (written !== null && !flags.html) process.stderr.write(`Saved as ${written}\n`);
    const unwrittenPage = written === null ? html : undefined;
    return {
      document: { incident: found.incident, events: eventsOf(found), report: markdown, written, html: unwrittenPage },
      lines: flags.html && written !== null ? files : [(unwrittenPage ?? markdown).trimEnd()],
      isForSending: true,
    };
  }
}
