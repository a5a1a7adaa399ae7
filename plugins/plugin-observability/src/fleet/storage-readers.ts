import type { BlockDevice, DeadMount, DiskFacts, DiskIoFacts, Filesystem } from '@aic/plugin-sdk';
import type { Row } from './measures.ts';
import { percentage, reader } from './reader.ts';

const HOLDS_FILES =
  'fstype!~"ramfs|nsfs|autofs|rootfs|overlay|squashfs|iso9660|erofs|udf|cramfs|efivarfs|fuse.(lxcfs|snapfuse|portal|gvfsd-fuse)"';
const USUALLY_WRITABLE = /^(?:ext[234]|xfs|btrfs|zfs|f2fs)$/;
/** A local mount that the exporter cannot measure is one that it may not enter. */
const OVER_A_NETWORK = /^(?:nfs4?|cifs|smb3|ceph|lustre|(?:fuse\.)?glusterfs)$/;
const REAL_DEVICE = 'device!~"(loop|ram|zram|sr|fd)[0-9]+"';

type MountRow = Row<
  'size' | 'free' | 'available' | 'inodes' | 'freeInodes' | 'readOnly' | 'wasWritable' | 'growth' | 'failed'
>;

const disk = reader({
  id: 'disk',
  by: ['mountpoint', 'device', 'fstype', 'device_error'],
  expressions({ of, since }) {
    const metric = (name: string): string => of(`node_filesystem_${name}`, HOLDS_FILES);
    const [readOnly, available] = [metric('readonly'), metric('avail_bytes')];
    return {
      size: metric('size_bytes'),
      free: metric('free_bytes'),
      available,
      inodes: `${metric('files')} > 0`,
      freeInodes: metric('files_free'),
      readOnly: `${readOnly} > 0`,
      wasWritable: `${readOnly} > 0 and (min_over_time(${readOnly}[${since}]) == 0 or ${readOnly} offset 1d == 0)`,
      // Only where it has shrunk for a quarter of an hour and still does: one large write is no trend.
      growth: `-deriv(${available}[15m]) > 0 and ${available} < ${available} offset 3m and ${available} offset 10m < ${available} offset 15m`,
      failed: `${metric('device_error')} > 0`,
    };
  },
  read(rows) {
    const facts: DiskFacts = {
      filesystems: foldBindMounts(rows.flatMap(filesystemOf)),
      dead_mounts: rows.flatMap(deadMountOf),
    };
    return { facts };
  },
});

function filesystemOf({ labels, values }: MountRow): Filesystem[] {
  const { mountpoint: mount, device: source = '', fstype: type = '' } = labels;
  const { size, available, free = available, inodes, freeInodes, readOnly, wasWritable, growth } = values;
  if (mount === undefined || !size || available === undefined || free === undefined) return [];
  const always = USUALLY_WRITABLE.test(type) ? 'unused' : 'by-design';
  return [
    {
      mount,
      source,
      type,
      used_bytes: size - free,
      available_bytes: available,
      growth_bytes_per_sec: growth,
      inodes: inodes && freeInodes !== undefined ? { used: inodes - freeInodes, total: inodes } : undefined,
      read_only: readOnly ? (wasWritable ? 'forced' : always) : undefined,
    },
  ];
}

function deadMountOf({ labels, values }: MountRow): DeadMount[] {
  const { mountpoint: mount = '', device: source = '', fstype: type = '', device_error: reason } = labels;
  if (!values.failed || !OVER_A_NETWORK.test(type) || reason === 'permission denied') return [];
  return [
    { mount, source, type, error: reason?.includes('timeout') ? null : (reason ?? 'node exporter cannot read it') },
  ];
}

/** One device is one fault, told under its shortest writable mount point. */
function foldBindMounts(filesystems: Filesystem[]): Filesystem[] {
  const byDevice = new Map<string, Filesystem>();
  const rank = ({ mount, read_only }: Filesystem): number => mount.length + (read_only ? 10_000 : 0);
  for (const filesystem of filesystems.sort((a, b) => rank(a) - rank(b))) {
    const { source, mount, used_bytes, available_bytes } = filesystem;
    const key = source.startsWith('/dev/') ? `${source} ${used_bytes + available_bytes}` : mount;
    const first = byDevice.get(key);
    if (first) (first.also_at ??= []).push(mount);
    else byDevice.set(key, filesystem);
  }
  return [...byDevice.values()];
}

const diskIo = reader({
  id: 'disk_io',
  by: ['device'],
  expressions({ rate }) {
    const disks = (name: string): string => rate(`node_disk_${name}_total`, REAL_DEVICE);
    const time = `${disks('read_time_seconds')} + ${disks('write_time_seconds')}`;
    return {
      busy: disks('io_time_seconds'),
      wait: `(${time}) / (${disks('reads_completed')} + ${disks('writes_completed')} > 0)`,
      read: `${disks('read_bytes')} > 0`,
      written: `${disks('written_bytes')} > 0`,
    };
  },
  read(rows) {
    const devices = rows.map(({ labels, values: { busy, wait = 0, read = 0, written = 0 } }): BlockDevice => ({
      name: labels.device ?? '',
      busy_percent: percentage(busy),
      wait_ms: wait * 1000,
      read_bytes_per_sec: read,
      write_bytes_per_sec: written,
    }));
    return { facts: { devices: devices.sort((a, b) => b.busy_percent - a.busy_percent) } satisfies DiskIoFacts };
  },
});

export const storageReaders = [disk, diskIo];
