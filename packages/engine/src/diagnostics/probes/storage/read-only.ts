import type { Filesystem, MountBlocks, ProbeContext } from '@aic/plugin-sdk';
import { isWithin } from '../../../policy/real-path.ts';
import { isSafeToTouch, parseFstab, readMounts, type Mount } from '../../procfs/mounts.ts';
import { rows, tryNumber, tryStat, tryText } from '../../procfs/read.ts';
import { walkFiles } from '../../walk/walk-files.ts';

const WRITABLE_TYPES = /^(?:ext[234]|xfs|btrfs|f2fs|zfs|bcachefs|vfat|exfat|ntfs3|tmpfs)$/;
/** systemd and container runtimes hide folders, and hand over credentials, with read-only tmpfs mounts. */
const SEALED_PLACES = ['/dev', '/run/credentials', '/run/secrets', '/run/systemd'];
const LARGEST_MASK_BYTES = 64 * 1024;

/** Most read-only mounts are meant to be. This looks for a sign that one was not; undefined if it is writable. */
export function whyReadOnly(context: ProbeContext, mount: Mount, space: MountBlocks): Filesystem['read_only'] {
  const { point, type, options, superOptions } = mount;
  const stopped = superOptions.some((option) => ['ro', 'emergency_ro', 'shutdown'].includes(option));
  // Only this view of it is read-only, as a container's volume or a service's /usr may be.
  if (!stopped) return options.includes('ro') ? 'by-design' : undefined;
  if (!WRITABLE_TYPES.test(type)) return 'by-design';

  const listed = parseFstab(tryText(context.root, '/etc/fstab') ?? '').get(point);
  if (listed?.includes('ro')) return 'by-design';
  // A remount marks the mount point too. The kernel, on an error, marks only the file system.
  if (options.includes('rw')) return 'forced';
  if (listed) return 'against-fstab';
  if (isImage(context.root, mount, space)) return 'by-design';
  return wasWrittenLately(context, mount, space) ? 'after-writes' : 'unused';
}

function isImage(root: string, { point, device }: Mount, { blocks, bavail, bsize }: MountBlocks): boolean {
  return (
    bavail < blocks / 10 ||
    blocks * bsize <= LARGEST_MASK_BYTES ||
    SEALED_PLACES.some((place) => isWithin(point, place) && !isWithin(point, '/dev/shm')) ||
    tryNumber(root, `/sys/dev/block/${device}/ro`) === 1
  );
}

function wasWrittenLately(context: ProbeContext, { point, device }: Mount, space: MountBlocks): boolean {
  const { root, sinceSecs } = context;
  const mounts = context.shared(readMounts);
  const writes = rows(tryText(root, `/sys/dev/block/${device}/stat`) ?? '')[0]?.[4];
  if (writes === '0' || space.files - space.ffree <= 1 || !isSafeToTouch(mounts, point)) return false;
  let newest = tryStat(root, point)?.mtimeMs ?? 0;
  walkFiles(root, [point], { mounts, maxMs: 50 }, ({ stats }) => (newest = Math.max(newest, stats.mtimeMs)));
  return Date.now() - newest <= sinceSecs * 1000;
}
