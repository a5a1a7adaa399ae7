import { AicError, type SlashCommand } from '@aic/plugin-sdk';
import { DEFAULT_LIMIT, listSnapshots, renderList } from '../list.ts';

export const snapshotsCommand: SlashCommand = {
  name: 'snapshots',
  usage: '[N]',
  summary: 'List the newest recorded snapshots',
  run(args, { host }) {
    const typed = args.trim();
    if (!/^(?:[1-9]\d*)?$/.test(typed)) {
      throw new AicError('usage.snapshots', `"${typed}" is not a number of snapshots.`, {
        hint: `Write /snapshots for the newest ${DEFAULT_LIMIT}, or /snapshots 30.`,
        exitCode: 2,
      });
    }
    return renderList(listSnapshots(host, Number(typed) || DEFAULT_LIMIT), '/record now');
  },
};
