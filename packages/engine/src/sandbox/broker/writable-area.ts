import { closeSync, constants, fstatSync, lstatSync, readlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isWithin } from '../../policy/real-path.ts';
import { cString, type Kernel } from '../linux/kernel.ts';
import { AT_FDCWD, O_CLOEXEC, O_PATH } from '../linux/open-flags.ts';

/**
 * The places where the broker acts. A path is opened first and judged by where it led, and the action then uses that
 * descriptor, so a link that is swapped meanwhile changes nothing. Outside the area, the result is undefined.
 */
export class WritableArea {
  readonly #kernel: Kernel;
  readonly #folders: readonly string[];
  readonly #guarded: readonly string[];

  constructor(kernel: Kernel, folders: readonly string[], guarded: readonly string[]) {
    this.#kernel = kernel;
    this.#folders = folders;
    this.#guarded = guarded;
  }

  /** Acts on an existing file, through a path that can lead to no other. A failure to find it is the negated errno. */
  withFile<T>(path: string, follow: boolean, act: (pinned: Buffer, fd: number) => T): T | number | undefined {
    const fd = this.#pin(path, follow ? 0 : constants.O_NOFOLLOW);
    if (fd < 0) return fd;
    try {
      const real = locate(fd);
      return real !== undefined && this.#contains(real) ? act(cString(`/proc/self/fd/${fd}`), fd) : undefined;
    } finally {
      closeSync(fd);
    }
  }

  /** Acts on a name in a folder. A folder that holds a guarded path is left where it is, and so that path is too. */
  withEntry<T>(path: string, act: (folder: number, name: Buffer) => T): T | undefined {
    const name = basename(path);
    const folder = name === '.' || name === '..' ? -1 : this.#pin(dirname(path), constants.O_DIRECTORY);
    if (folder < 0) return undefined;
    try {
      const parent = locate(folder);
      if (parent === undefined || !this.#contains(parent)) return undefined;
      if (this.#guarded.some((guarded) => isWithin(guarded, join(parent, name)))) return undefined;
      return act(folder, cString(path.endsWith('/') ? `${name}/` : name));
    } finally {
      closeSync(folder);
    }
  }

  #pin(path: string, flags: number): number {
    return this.#kernel.attempt('openat', AT_FDCWD, cString(path), O_PATH | O_CLOEXEC | flags);
  }

  #contains(path: string): boolean {
    const isBelow = (folder: string): boolean => isWithin(path, folder);
    return this.#folders.some(isBelow) && !this.#guarded.some(isBelow);
  }
}

/** A file in a container's root has a path too, and it may read like one of ours. */
function locate(fd: number): string | undefined {
  const path = readlinkSync(`/proc/self/fd/${fd}`);
  const [opened, named] = [fstatSync(fd, { bigint: true }), lstatSync(path, { bigint: true, throwIfNoEntry: false })];
  return named?.dev === opened.dev && named.ino === opened.ino ? path : undefined;
}
