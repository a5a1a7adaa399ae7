import { isWithin } from '../../policy/real-path.ts';
import { readText, rows } from './read.ts';

export interface Mount {
  id: number;
  /** `major:minor` */
  device: string;
  /** The folder of the file system that is shown: `/` unless this is a bind mount. */
  subtree: string;
  point: string;
  type: string;
  source: string;
  /** Of this mount point. */
  options: string[];
  /** Of the file system itself. */
  superOptions: string[];
}

/** These answer from the kernel's own memory or a local disk. Anything else may wait on a server for ever. */
const LOCAL_TYPES = new Set(
  `ext2 ext3 ext4 xfs btrfs f2fs zfs bcachefs jfs reiserfs nilfs2 vfat exfat ntfs3 ubifs jffs2 tmpfs ramfs rootfs
   devtmpfs overlay squashfs erofs iso9660 udf cramfs proc sysfs cgroup cgroup2`.split(/\s+/),
);

export function readMounts(root: string, pid: number | 'self' = 'self'): Mount[] {
  return parseMountinfo(readText(root, `/proc/${pid}/mountinfo`));
}

export function parseMountinfo(text: string): Mount[] {
  return text.split('\n').flatMap((line) => {
    // Split at single spaces, since the source may be empty.
    const fields = line.split(' ');
    const dash = fields.indexOf('-', 6);
    if (dash < 0) return [];
    const [id, , device = '', subtree = '', point = '', options = ''] = fields;
    const [type = '', source = '', superOptions = ''] = fields.slice(dash + 1);
    return {
      id: Number(id),
      device,
      subtree: unescapeOctal(subtree),
      point: unescapeOctal(point),
      type,
      source: unescapeOctal(source),
      options: options.split(','),
      superOptions: superOptions.split(','),
    };
  });
}

/** The options of each mount point in `fstab`. */
export function parseFstab(text: string): Map<string, string[]> {
  const entries = rows(text).filter(([source]) => !source?.startsWith('#'));
  return new Map(
    entries.map(([, point = '', , options = '']) => [unescapeOctal(point).replace(/(.)\/$/, '$1'), options.split(',')]),
  );
}

/** The mount that holds an absolute path, going by its name alone. */
export function mountOf(mounts: readonly Mount[], path: string): Mount | undefined {
  return mounts
    .filter(({ point }) => isWithin(path, point))
    .reduce<Mount | undefined>(
      (best, mount) => (best && best.point.length > mount.point.length ? best : mount),
      undefined,
    );
}

export function isLocal({ type }: Mount): boolean {
  return LOCAL_TYPES.has(type);
}

/** Whether a path can be reached without crossing a mount that may hang. aic runs from `/`, so that one answers. */
export function isSafeToTouch(mounts: readonly Mount[], path: string): boolean {
  return mounts.every((mount) => isLocal(mount) || mount.point === '/' || !isWithin(path, mount.point));
}

function unescapeOctal(text: string): string {
  return text.replace(/\\([0-7]{3})/g, (_, octal: string) => String.fromCharCode(parseInt(octal, 8)));
}
