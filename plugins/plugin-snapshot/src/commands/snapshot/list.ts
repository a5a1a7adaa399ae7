import { AicCommand } from '@aic/plugin-sdk/command';
import { Flags } from '@oclif/core';
import { DEFAULT_LIMIT, listSnapshots, renderList, type SnapshotList } from '../../list.ts';

export class SnapshotListCommand extends AicCommand<SnapshotList> {
  static override summary = 'List the recorded snapshots, newest first, without their contents.';
  static override flags = {
    limit: Flags.integer({ description: 'How many to show.', helpValue: 'N', min: 0, default: DEFAULT_LIMIT }),
  };

  protected async execute(): Promise<SnapshotList> {
    const { flags } = await this.parse(SnapshotListCommand);
    return listSnapshots(await this.host(), flags.limit);
  }

  protected render(list: SnapshotList): void {
    this.log(renderList(list, '`aic snapshot capture --force`'));
  }
}
