import { AicCommand } from '@aic/plugin-sdk/command';
import { untilInterrupted } from '@aic/plugin-sdk/terminal/interrupt';
import { withProgress } from '@aic/plugin-sdk/terminal/progress';
import { Flags } from '@oclif/core';
import { compareSnapshots, type SnapshotComparison } from '../../compare/compare-snapshots.ts';

export class SnapshotCompare extends AicCommand<SnapshotComparison> {
  static override summary = 'Tell what changed between two times, or since one.';
  static override description =
    'With no flags it compares the newest two snapshots. A time is RFC 3339, HH:MM or a duration ago, and stands for the last snapshot up to then.';
  static override examples = [
    '<%= config.bin %> snapshot compare --ago 10m',
    '<%= config.bin %> snapshot compare --from 09:00 --to 09:30',
    '<%= config.bin %> snapshot compare --to now',
  ];
  static override flags = {
    ago: Flags.string({ description: 'Compare that long ago with now.', helpValue: 'DURATION', exclusive: ['from'] }),
    from: Flags.string({ description: 'The earlier time. Alone, it is compared with now.', helpValue: 'TIME' }),
    to: Flags.string({
      description: 'The later time, or `now`. Alone, it is compared with the snapshot before.',
      helpValue: 'TIME',
    }),
  };

  protected async execute(): Promise<SnapshotComparison> {
    const { ago, from, to } = (await this.parse(SnapshotCompare)).flags;
    const host = await this.host();
    // A time of day would pass for `--from`, and is refused here.
    if (ago !== undefined) host.parseDuration(ago);
    return untilInterrupted((signal) =>
      withProgress('Looking', compareSnapshots(host, { from: ago ?? from, to }, signal)),
    );
  }

  protected render({ report }: SnapshotComparison): void {
    this.log(report);
  }
}
