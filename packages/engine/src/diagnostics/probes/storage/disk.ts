import { statfsSync } from 'node:fs';
import type { DiskFacts, Filesystem, MountBlocks, Probe, ProbeContext } from '@aic/plugin-sdk';
import { isWithin } from '../../../policy/real-path.ts';
import { isSafeToTouch, isLocal, readMounts, type Mount } from '../../procfs/mounts.ts';
import { attempt, below, tryStat } from '../../procfs/read.ts';
import { groupsOf } from '../../tally.ts';
import { percent, size } from '@aic/plugin-sdk/terminal/amounts';
import { macDisks } from '../macos/disks.ts';
import { inodePercent, usedPercent } from './fullness.ts';
import { whyReadOnly } from './read-only.ts';
import { askRemoteMounts } from './remote-mounts.ts';

export const HOLDS_NO_FILES = new Set(
  `proc sysfs cgroup cgroup2 cpuset devpts mqueue debugfs tracefs securityfs pstore bpf configfs fusectl hugetlbfs autofs
   binfmt_misc nsfs efivarfs rpc_pipefs selinuxfs ramfs nfsd fuse.lxcfs`.split(/\s+/),
);

export interface Measured {
  mount: Mount;
  space: MountBlocks;
  growth?: number;
}

export const diskProbe: Probe<DiskFacts> = {
  id: 'disk',
  summary: 'disk space, inodes and mounts',
  topics: ['disk'],
  sources: [{ platform: 'linux', collect }, macDisks],
  describe: ({ filesystems, dead_mounts }) => [
    ...dead_mounts.map(({ mount, type, error }) => `${mount} (${type}): ${error ?? 'no answer'}`),
    ...filesystems
      .toSorted((a, b) => usedPercent(b) - usedPercent(a))
      .slice(0, 15)
      .map(describeFilesystem),
  ],
};

async function collect(context: ProbeContext): Promise<DiskFacts> {
  const all = context.shared(readMounts);
  const uppermost = [...new Map(all.map((mount) => [mount.point, mount])).values()];
  const mounts = uppermost.filter(
    ({ type, point }) => !HOLDS_NO_FILES.has(type) && !isWithin(point, '/proc') && !isWithin(point, '/sys'),
  );
  const remote = mounts.filter((mount) => !isLocal(mount));
  const near = new Set(mounts.filter(({ point }) => isSafeToTouch(remote, point)));
  const [local, { measured, dead }] = await Promise.all([
    measureLocal(context, [...near]),
    askRemoteMounts(
      context,
      mounts.filter((mount) => !near.has(mount)),
    ),
  ]);
  const sized = [...local, ...measured].filter(({ space }) => space.blocks > 0);
  const filesystems = groupsOf(sized, spaceKey(sized)).map((group) => toFilesystem(context, group));
  return { filesystems: filesystems.sort((a, b) => (a.mount < b.mount ? -1 : 1)), dead_mounts: dead };
}

async function measureLocal(context: ProbeContext, mounts: readonly Mount[]): Promise<Measured[]> {
  const { root } = context;
  // Containers have single files, such as /etc/hosts, mounted from a disk that is not theirs.
  const folders = mounts.filter(({ point }) => tryStat(root, point)?.isDirectory());
  const { before, after, secs } = await context.sampleTwice(() =>
    folders.map(({ point }) => attempt(() => statfsSync(below(root, point)))),
  );
  return folders.flatMap((mount, index) => {
    const [then, space] = [before[index], after[index]];
    return then && space ? { mount, space, growth: ((then.bfree - space.bfree) * space.bsize) / secs } : [];
  });
}

/** Mounts of one device share their space. An overlay has a device of its own, but reports its upper layer's numbers. */
function spaceKey(all: readonly Measured[]): (measured: Measured) => string {
  const numbers = ({ space }: Measured): string =>
    `${space.blocks} ${space.files} ${Math.round((100 * space.bfree) / space.blocks)}`;
  const devices = new Map(
    all.filter(({ mount }) => mount.type !== 'overlay').map((each) => [numbers(each), each.mount.device]),
  );
  return (each) => (each.mount.type === 'overlay' ? (devices.get(numbers(each)) ?? numbers(each)) : each.mount.device);
}

function toFilesystem(context: ProbeContext, group: [Measured, ...Measured[]]): Filesystem {
  // The best view of a file system is writable and whole.
  const flaws = ({ mount }: Measured): number =>
    Number(mount.options.includes('ro')) * 4 + Number(mount.subtree !== '/') * 2 + Number(mount.type === 'overlay');
  const [{ mount, space, growth }, ...others] = group.sort(
    (a, b) => flaws(a) - flaws(b) || a.mount.point.length - b.mount.point.length,
  );
  return {
    mount: mount.point,
    source: mount.source,
    type: mount.type,
    also_at: others.length > 0 ? others.map((other) => other.mount.point) : undefined,
    used_bytes: (space.blocks - space.bfree) * space.bsize,
    available_bytes: space.bavail * space.bsize,
    growth_bytes_per_sec: growth,
    inodes:
      space.files > 0 && space.ffree <= space.files
        ? { used: space.files - space.ffree, total: space.files }
        : undefined,
    read_only: whyReadOnly(context, mount, space),
  };
}

function describeFilesystem(filesystem: Filesystem): string {
  const { mount, type, used_bytes, available_bytes, inodes, read_only } = filesystem;
  const parts = [
    `${percent(usedPercent(filesystem))} full`,
    `${size(used_bytes)} used`,
    `${size(available_bytes)} free`,
    inodes && `inodes ${percent(inodePercent(filesystem))}`,
    read_only && `read-only (${read_only})`,
  ];
  return `${mount} (${type}): ${parts.filter(Boolean).join(', ')}`;
}
