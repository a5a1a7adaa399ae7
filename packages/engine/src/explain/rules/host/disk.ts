import type { Failure, MountSpace, PatternRule } from '@aic/plugin-sdk';
import { asRoot } from '../advice/as-root.ts';
import { namedPaths } from '../advice/named-paths.ts';
import { size } from '../advice/prose.ts';
import { valueOf } from '../advice/words.ts';

const MAX_PLACES = 12;
const LITTLE_ROOM = 128 * 2 ** 20;
const FULL: MountSpace = {
  path: '/data',
  readOnly: false,
  noExec: false,
  totalBytes: 2 ** 30,
  freeBytes: 0,
  freeInodes: 9,
};

/** The mounts that the command may have written to, the likeliest first. */
async function mountsInUse(failure: Failure, message: string): Promise<MountSpace[]> {
  const { command, machine } = failure;
  const typed = [...(command?.redirects ?? []), ...(command?.args ?? [])].map((word) =>
    valueOf(word).replace(/^of=/, ''),
  );
  const named = namedPaths(failure, message).map(({ path }) => path);
  // An error in writing names no file, but a traceback quotes the line that opened it.
  const quoted = failure.search(/["']([\w.~-]*\/[^"']*)["']/).map(({ first }) => first);
  const places = [
    ...[...named, ...typed, ...quoted].slice(0, MAX_PLACES),
    '.',
    machine.variable('TMPDIR') ?? '/tmp',
    machine.home,
    ...machine.list('.').slice(0, MAX_PLACES),
  ];
  return (await Promise.all(places.map((path) => machine.mountOf(path)))).filter((mount) => mount !== undefined);
}

export const watcherLimit: PatternRule = {
  id: 'host.watcher-limit',
  pattern:
    /System limit for number of file watchers reached|inotify watch limit reached|inotify_add_watch.*No space left/,
  explain(_, failure) {
    const limit = failure.local ? Number(failure.machine.read('/proc/sys/fs/inotify/max_user_watches')) : NaN;
    const raise = limit > 0 ? asRoot(failure, `sysctl fs.inotify.max_user_watches=${limit * 4}`) : undefined;
    return {
      cause: `The limit on inotify file watchers${limit > 0 ? `, ${limit},` : ''} was reached. The disk is not full.`,
      fixes: [{ command: raise, why: 'Raise it until the next boot.' }],
    };
  },
  examples: {
    fires: [
      {
        command: 'vite',
        output: "Error: ENOSPC: System limit for number of file watchers reached, watch 'a'",
        machine: { uid: 0, read: () => '100\n' },
        fix: 'sysctl fs.inotify.max_user_watches=400',
      },
    ],
    quiet: [{ output: 'Error: ENOSPC: no space left on device, write' }],
  },
};

export const noSpace: PatternRule = {
  id: 'host.no-space',
  pattern: /no space left on device/i,
  async explain({ text }, failure) {
    const { local, machine, record, sh } = failure;
    if (record.command?.includes('/dev/full')) return undefined;
    // A program that fails often removes what it had written, so a mount with a little room counts as full.
    const isFull = ({ freeBytes, totalBytes }: MountSpace): boolean =>
      totalBytes > 0 && freeBytes < Math.min(local ? Infinity : totalBytes / 100, LITTLE_ROOM);
    const mount = (await mountsInUse(failure, text)).find(
      (place) => !place.readOnly && (isFull(place) || place.freeInodes === 0),
    );
    if (!mount) return undefined;

    const { files = [], crowded } = (await machine.diskUse(mount.path)) ?? {};
    if (mount.freeInodes === 0 && mount.freeBytes > 0)
      return {
        cause: `No space is left on ${mount.path}: it has ${size(mount.freeBytes)} free, but no inodes.${crowded ? ` ${crowded.path} holds ${crowded.files} files.` : ''}`,
        fixes: [{ command: sh`du -x --inodes -d 2 ${mount.path} | sort -n | tail`, why: 'See where the files are.' }],
      };
    const largest = files.slice(0, 3).map(({ path, bytes }) => `${path} (${size(bytes)})`);
    return {
      cause: `No space is left on ${mount.path}: ${size(mount.freeBytes)} of ${size(mount.totalBytes)} is free.${largest.length > 0 ? ` The largest files found: ${largest.join(', ')}.` : ''}`,
      fixes: [{ command: sh`du -xah -d 2 ${mount.path} | sort -h | tail`, why: 'See what takes the space.' }],
    };
  },
  examples: {
    fires: [
      {
        command: 'cp a /data/a',
        output: "cp: error writing '/data/a': No space left on device",
        machine: {
          mountOf: () => Promise.resolve(FULL),
          diskUse: () => Promise.resolve({ files: [{ path: '/data/x.log', bytes: 2 ** 29 }], crowded: undefined }),
        },
        cause: '/data/x.log (512 MiB)',
        fix: 'du -xah -d 2 /data | sort -h | tail',
      },
    ],
    quiet: [{ machine: { mountOf: () => Promise.resolve({ ...FULL, freeBytes: 2 ** 29 }) } }],
  },
};

export const readOnlyMount: PatternRule = {
  id: 'host.read-only-mount',
  pattern: /read-only file system/i,
  async explain({ text }, failure) {
    const mount = failure.local ? (await mountsInUse(failure, text)).find(({ readOnly }) => readOnly) : undefined;
    return (
      mount && {
        cause: `The file system at ${mount.path} is mounted read-only, so no change of owner or mode will let anything be written there.`,
      }
    );
  },
  examples: {
    fires: [
      {
        command: 'touch /data/a',
        output: "touch: cannot touch '/data/a': Read-only file system",
        machine: { mountOf: () => Promise.resolve({ ...FULL, readOnly: true }) },
        cause: '/data',
      },
    ],
    quiet: [{ machine: { mountOf: () => Promise.resolve(FULL) } }],
  },
};
