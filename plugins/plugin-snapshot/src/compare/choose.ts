import { AicError, type Host } from '@aic/plugin-sdk';
import { localTime } from '../local-time.ts';
import { readSnapshots } from '../store/read.ts';
import { timeOf, type Snapshot } from '../store/record.ts';

/** Times as typed. With neither: the newest two. `from` alone runs until now, and `to` alone from the snapshot before. */
export interface Period {
  from?: string;
  to?: string;
}

export interface Chosen {
  earlier: Snapshot;
  later: Snapshot | 'now';
  /** What the reader should know of the choice. */
  caveat?: string;
}

interface Moment {
  ms: number;
  /** `09:15` stands for that whole minute. */
  lengthMs: number;
}

const TAKE_ONE = 'Take one with `aic snapshot capture --force`, or every five minutes with `aic snapshot install`.';

export function chooseSnapshots(host: Host, period: Period): Chosen {
  const isUntilNow = period.to === undefined ? period.from !== undefined : period.to.trim().toLowerCase() === 'now';
  const from = period.from === undefined ? undefined : momentOf(host, period.from);
  const to = period.to === undefined || isUntilNow ? undefined : momentOf(host, period.to);
  if (from && from.ms > (to?.ms ?? Date.now())) {
    throw new AicError('usage.time', `${period.from ?? ''} is later than ${period.to ?? 'now'}.`, {
      hint: 'Give the earlier time first.',
      exitCode: 2,
    });
  }

  const snapshots = readSnapshots(host);
  const [oldest, newest] = [snapshots[0], snapshots.at(-1)];
  if (!oldest || !newest) throw new AicError('snapshot.none', 'There are no snapshots to compare.', { hint: TAKE_ONE });
  const start = from && standingAt(snapshots, from);
  const caveat = from && !start ? 'No snapshot is that old, so this starts from the oldest.' : undefined;
  if (isUntilNow) return { earlier: from ? (start ?? oldest) : newest, later: 'now', caveat };

  const later = (to ? standingAt(snapshots, to) : newest) ?? oldest;
  const earlier = from ? (start ?? oldest) : snapshots[snapshots.indexOf(later) - 1];
  if (earlier && snapshots.indexOf(earlier) < snapshots.indexOf(later)) return { earlier, later, caveat };
  const problem = to ? 'Those times do not span two snapshots: the nearest is' : 'There is only one snapshot,';
  throw new AicError('snapshot.too-few', `${problem} of ${localTime(later.captured_at)}.`, {
    hint: '`aic snapshot compare --to now` compares the newest with the host as it is. `aic snapshot list` shows the times.',
  });
}

function momentOf(host: Host, typed: string): Moment {
  const ms = host.parseTime(typed).getTime();
  if (typed.includes('.') || !typed.includes(':')) return { ms, lengthMs: 0 };
  return { ms, lengthMs: /\d:\d\d:\d\d/.test(typed) ? 1000 : 60_000 };
}

/** The first snapshot within the moment, else the last before it. */
function standingAt(snapshots: readonly Snapshot[], { ms, lengthMs }: Moment): Snapshot | undefined {
  return (
    snapshots.find((snapshot) => timeOf(snapshot) >= ms && timeOf(snapshot) < ms + lengthMs) ??
    snapshots.findLast((snapshot) => timeOf(snapshot) <= ms)
  );
}
