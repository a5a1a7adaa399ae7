import { constants, fstatSync, statfsSync } from 'node:fs';
import { constants as system } from 'node:os';
import { cString, type Argument, type Kernel } from '../linux/kernel.ts';
import { AT_FDCWD, O_CLOEXEC, O_PATH } from '../linux/open-flags.ts';
import type { SyscallName } from '../linux/syscall-numbers.ts';
import type { BrokeredCall } from './brokered-calls.ts';
import type { Request } from './request.ts';
import type { WritableArea } from './writable-area.ts';

const { O_CREAT, O_DIRECTORY, O_EXCL, O_NOFOLLOW, O_TRUNC, O_WRONLY } = constants;
const [AT_SYMLINK_NOFOLLOW, AT_REMOVEDIR, AT_SYMLINK_FOLLOW] = [0x100, 0x200, 0x400];
/** NOREPLACE and EXCHANGE. The third flag would make a device file. */
const RENAME_FLAGS = 0x3;
const TWO_TIMESPECS = 32;
const PROC_SUPER_MAGIC = 0x9fa0;

/** The call's result or negated errno; a descriptor to give to the caller; or undefined where the broker does not act. */
export type Reply = number | { fd: number; closeOnExec: boolean } | undefined;

/** Makes a confined thread's call for it, if all that the call touches is in the writable area. */
export function perform(kernel: Kernel, area: WritableArea, name: BrokeredCall, request: Request): Reply {
  const int = (argument: number): number => request.int(argument);
  const path = (argument: number): string => request.path(argument);
  /** A descriptor argument, and the path that follows it. */
  const at = (argument: number): string => request.path(argument + 1, argument);
  /** With no path, a call means its descriptor, whose own link in /proc must be followed. */
  const follows = (flags: number): boolean => (flags & AT_SYMLINK_NOFOLLOW) === 0 || request.text(1) === '';

  const change = (call: SyscallName, file: string, follow: boolean, ...rest: Argument[]): Reply =>
    area.withFile(file, follow, (pinned) => kernel.attempt(call, AT_FDCWD, pinned, ...rest));
  const onEntry = (call: SyscallName, entry: string, last: number): Reply =>
    area.withEntry(entry, (folder, own) => kernel.attempt(call, folder, own, last));
  const rename = (from: string, to: string, flags: number): Reply =>
    area.withEntry(from, (...old) =>
      area.withEntry(to, (...next) => kernel.attempt('renameat2', ...old, ...next, flags & RENAME_FLAGS)),
    );
  const link = (from: string, to: string, follow: boolean): Reply =>
    area.withFile(from, follow, (pinned) =>
      area.withEntry(to, (...next) => kernel.attempt('linkat', AT_FDCWD, pinned, ...next, AT_SYMLINK_FOLLOW)),
    );
  const symlink = (entry: string): Reply =>
    area.withEntry(entry, (...next) => kernel.attempt('symlinkat', cString(request.text(0)), ...next));

  const calls: Record<BrokeredCall, () => Reply> = {
    chmod: () => change('fchmodat', path(0), true, int(1)),
    fchmod: () => change('fchmodat', request.descriptor(0), true, int(1)),
    fchmodat: () => change('fchmodat', at(0), true, int(2)),
    fchmodat2: () => change('fchmodat', at(0), follows(int(3)), int(2)),
    chown: () => change('fchownat', path(0), true, int(1), int(2)),
    lchown: () => change('fchownat', path(0), false, int(1), int(2)),
    fchown: () => change('fchownat', request.descriptor(0), true, int(1), int(2)),
    fchownat: () => change('fchownat', at(0), follows(int(4)), int(2), int(3)),
    utimensat: () => change('utimensat', at(0), follows(int(3)), request.memory(2, TWO_TIMESPECS) ?? 0),
    open: () => open(kernel, area, path(0), int(1), () => request.newMode(2)),
    openat: () => open(kernel, area, at(0), int(2), () => request.newMode(3)),
    creat: () => open(kernel, area, path(0), O_CREAT | O_WRONLY | O_TRUNC, () => request.newMode(1)),
    mkdir: () => onEntry('mkdirat', path(0), request.newMode(1)),
    mkdirat: () => onEntry('mkdirat', at(0), request.newMode(2)),
    rmdir: () => onEntry('unlinkat', path(0), AT_REMOVEDIR),
    unlink: () => onEntry('unlinkat', path(0), 0),
    unlinkat: () => onEntry('unlinkat', at(0), int(2)),
    rename: () => rename(path(0), path(1), 0),
    renameat: () => rename(at(0), at(2), 0),
    renameat2: () => rename(at(0), at(2), int(4)),
    link: () => link(path(0), path(1), false),
    linkat: () => link(at(0), at(2), (int(4) & AT_SYMLINK_FOLLOW) !== 0),
    symlink: () => symlink(path(1)),
    symlinkat: () => symlink(at(1)),
  };
  return calls[name]();
}

/** Only plain files: opening a FIFO could block the broker, and Landlock already allows folders. */
function open(kernel: Kernel, area: WritableArea, path: string, flags: number, mode: () => number): Reply {
  if ((flags & (O_PATH | O_DIRECTORY)) !== 0) return undefined;
  const opened = (fd: number): Reply => (fd < 0 ? fd : { fd, closeOnExec: (flags & O_CLOEXEC) !== 0 });

  if ((flags & O_CREAT) !== 0) {
    const fd = area.withEntry(path, (...entry) =>
      kernel.attempt('openat', ...entry, flags | O_EXCL | O_CLOEXEC, mode()),
    );
    if (fd !== undefined && fd !== -system.errno.EEXIST) return opened(fd);
    if ((flags & O_EXCL) !== 0) return fd;
  }
  const reopenFlags = (flags & ~(O_CREAT | O_NOFOLLOW)) | O_CLOEXEC;
  const reply = area.withFile(path, (flags & O_NOFOLLOW) === 0, (pinned, fd) =>
    isPlainFile(fd) ? opened(kernel.attempt('openat', AT_FDCWD, pinned, reopenFlags)) : undefined,
  );
  // The kernel tells the caller why an open fails, and this process may see further than the caller should.
  return typeof reply === 'number' ? undefined : reply;
}

/** A chroot in the workspace may have its own /proc, where the broker could read what the command must not. */
function isPlainFile(fd: number): boolean {
  return fstatSync(fd).isFile() && statfsSync(`/proc/self/fd/${fd}`).type !== PROC_SUPER_MAGIC;
}
