import { AicCommand } from '@aic/plugin-sdk/command';
import { withProgress } from '@aic/plugin-sdk/terminal/progress';
import { Flags } from '@oclif/core';
import { installTimer, SHORTEST_INTERVAL_SECS } from '../../timer.ts';

interface Installed {
  schema_version: 1;
  unit_path: string;
  interval_secs: number;
  loaded: boolean;
}

export class SnapshotInstall extends AicCommand<Installed> {
  static override summary = 'Record snapshots on a timer, as a systemd user unit or a launchd agent.';
  static override flags = {
    interval: Flags.string({
      description: `Between snapshots; at least ${SHORTEST_INTERVAL_SECS} seconds.`,
      helpValue: 'DURATION',
      default: '300',
    }),
    'no-load': Flags.boolean({ description: 'Only write the files.' }),
  };

  protected async execute(): Promise<Installed> {
    const { flags } = await this.parse(SnapshotInstall);
    const host = await this.host();
    const asked = host.parseDuration(flags.interval) / 1000;
    const interval_secs = Math.max(asked, SHORTEST_INTERVAL_SECS);
    if (interval_secs > asked) host.log.warn(`The interval was raised to the shortest, ${interval_secs} s.`);
    const loaded = !flags['no-load'];
    const unit_path = await withProgress('Installing the timer', installTimer(host, interval_secs, loaded));
    return { schema_version: 1, unit_path, interval_secs, loaded };
  }

  protected render({ unit_path, interval_secs, loaded }: Installed): void {
    this.log(`Wrote ${unit_path}`);
    this.log(loaded ? `A snapshot is taken every ${interval_secs} s.` : 'It was not loaded.');
  }
}
