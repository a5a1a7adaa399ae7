import type { Change, DiskFacts, Facts, Filesystem, FileUse } from '@aic/plugin-sdk';
import { inodePercent, usedPercent } from '../probes/storage/fullness.ts';
import { DEFAULT_THRESHOLD } from '../thresholds.ts';
import { percent, size } from '@aic/plugin-sdk/terminal/amounts';
import { named } from '../wording/names.ts';
import { change } from './kinds.ts';
import { match, type Comparer } from './span.ts';

const MB = 1024 ** 2;
/** Mounts that come and go with logins, services, containers and snaps. */
const PASSING_MOUNT =
  /^\/(?:run\/(?:user|credentials|netns|docker|containerd|snapd)|snap|var\/lib\/(?:docker|kubelet|containers|containerd))\//;
const MIN_POINTS = 5;
const MIN_INODE_POINTS = 10;
/** On a large disk: what a host's own logs may add, at once and with each hour. */
const [USUAL_BYTES, USUAL_BYTES_HOURLY] = [200 * MB, 20 * MB];

export const compareMounts: Comparer = ({ before, after }) => {
  const { added, removed } = match(pointsOf(before.disk), pointsOf(after.disk), ({ mount }) => mount);
  const dead = match(before.disk?.dead_mounts, after.disk?.dead_mounts, ({ mount }) => mount);
  return [
    ...added.map(({ mount, what }) => change('mount.added', mount, what)),
    ...removed.map(({ mount, what }) => change('mount.removed', mount, `was ${what}`)),
    ...dead.added.map(({ mount, error }) => change('mount.dead', mount, error ?? 'does not answer')),
    ...dead.removed
      .filter(({ mount }) => !removed.some((each) => each.mount === mount))
      .map(({ mount }) => change('mount.recovered', mount, 'answers again')),
  ];
};

export const compareSpace: Comparer = ({ before, after, secs }) =>
  match(before.disk?.filesystems, after.disk?.filesystems, ({ mount }) => mount).kept.flatMap(([then, now]) => [
    ...mountChanges(then, now),
    ...spaceChanges(then, now, secs),
  ]);

/** A survey lists only the largest and newest files, so one that it has not listed before need not be new. */
export const compareFiles: Comparer = ({ before, after, secs }) =>
  (['files', 'tmp_big', 'tmp_recent'] as const)
    .flatMap((probe) => {
      // Those of /tmp are looked at only on request, by someone who wants to see every byte.
      const least = probe === 'files' ? MB : 1;
      const { added, kept } = match(filesOf(before, probe), filesOf(after, probe), ({ path }) => path);
      const by = ({ writer }: FileUse): string => (writer ? `, written by ${named(writer)}` : '');
      return [
        ...kept
          .filter(([then, now]) => now.bytes - then.bytes >= least)
          .map(([then, now]) => change('file.grew', now.path, `${size(then.bytes)} → ${size(now.bytes)}${by(now)}`)),
        ...added
          .filter(({ bytes, modified_secs_ago }) => bytes >= least && modified_secs_ago <= secs)
          .map((now) => change('file.written', now.path, `${size(now.bytes)}${by(now)}`)),
      ];
    })
    .filter(({ subject }, index, all) => all.findIndex((each) => each.subject === subject) === index);

function filesOf(facts: Facts, probe: 'files' | 'tmp_big' | 'tmp_recent'): FileUse[] | undefined {
  return facts[probe]?.surveys.flatMap(({ largest, recent }) => [...largest, ...recent]);
}

function pointsOf(disk: DiskFacts | undefined): { mount: string; what: string }[] | undefined {
  if (!disk) return undefined;
  return [...disk.filesystems, ...disk.dead_mounts]
    .flatMap((each) => {
      const points = [each.mount, ...(('also_at' in each && each.also_at) || [])];
      return points.map((mount) => ({ mount, what: `${each.type} from ${each.source}` }));
    })
    .filter(({ mount }) => !PASSING_MOUNT.test(mount));
}

function mountChanges(then: Filesystem, now: Filesystem): Change[] {
  const changes: Change[] = [];
  if (now.read_only && !then.read_only) changes.push(change('mount.read-only', now.mount, 'can no longer be written'));
  if (then.read_only && !now.read_only) changes.push(change('mount.recovered', now.mount, 'can be written again'));
  // The file systems of one pool share their free space, so that the size of each drifts.
  const isPooled = ['zfs', 'apfs', 'btrfs'].includes(now.type);
  if (!isPooled && Math.abs(sizeOf(now) - sizeOf(then)) >= sizeOf(then) / 10)
    changes.push(change('mount.resized', now.mount, `${size(sizeOf(then))} → ${size(sizeOf(now))}`));
  return changes;
}

function spaceChanges(then: Filesystem, now: Filesystem, secs: number): Change[] {
  const changes: Change[] = [];
  const growth = now.used_bytes - then.used_bytes;
  const usual = Math.min((sizeOf(now) * MIN_POINTS) / 100, USUAL_BYTES + (USUAL_BYTES_HOURLY * secs) / 3600);
  const state = `${percent(usedPercent(then))} → ${percent(usedPercent(now))} full, ${size(now.available_bytes)} free`;
  if (growth >= usual) changes.push(change('disk.grew', now.mount, `+${size(growth)}, ${state}`));
  else if (-growth >= usual) changes.push(change('disk.shrank', now.mount, `-${size(-growth)}, ${state}`));
  else if (usedPercent(now) >= Math.max(DEFAULT_THRESHOLD, usedPercent(then) + 1))
    changes.push(change('disk.grew', now.mount, state));
  if (inodePercent(now) - inodePercent(then) >= MIN_INODE_POINTS)
    changes.push(
      change('inodes.grew', now.mount, `${percent(inodePercent(then))} → ${percent(inodePercent(now))} used`),
    );
  return changes;
}

function sizeOf({ used_bytes, available_bytes }: Filesystem): number {
  return used_bytes + available_bytes;
}
