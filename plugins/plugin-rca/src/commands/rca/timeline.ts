import type { Host } from '@aic/plugin-sdk';
import { findIncident } from '../../store/catalog.ts';
import { describeTimeline } from '../../terminal/describe.ts';
import { idArg, RcaCommand, type Outcome } from '../../terminal/rca-command.ts';
import { eventsOf, readTimeline } from '../../timeline/read-timeline.ts';
import { rememberCommands } from '../../timeline/remembered-commands.ts';

export class RcaTimeline extends RcaCommand {
  static override summary = "Show an incident's evidence, with the alerts, changes and shell commands around it.";
  static override args = idArg;

  protected async perform(host: Host): Promise<Outcome> {
    const { args } = await this.parse(RcaTimeline);
    const incident = findIncident(host, args.id);
    await rememberCommands(host, incident);
    const timeline = await readTimeline(host, incident);
    return {
      document: { incident, events: eventsOf(timeline), snapshots: timeline.snapshots },
      lines: describeTimeline(timeline),
    };
  }
}
