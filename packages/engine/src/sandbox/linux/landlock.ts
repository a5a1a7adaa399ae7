import { closeSync, constants, fstatSync, readlinkSync } from 'node:fs';
import type { LaunchOrder } from '../launch-order.ts';
import { DEVICES, guardedPaths, type Plan } from '../plan.ts';
import { carve } from '../carve.ts';
import { struct64, type Kernel } from './kernel.ts';
import { FILE_RIGHTS, FOLDER_RIGHTS, handledFileRights, PORT_RIGHTS, scopes } from './landlock-rights.ts';
import { AT_FDCWD, O_ACCMODE, O_CLOEXEC, O_PATH } from './open-flags.ts';

const RULE_PATH_BENEATH = 1;
const RULE_NET_PORT = 2;
const F_GETFL = 3;

const { list, read, write, rearrange, control, connect } = FILE_RIGHTS;

/** Restricts the calling thread, and whatever it executes, to the plan's files and ports. */
export function restrictWithLandlock(kernel: Kernel, { plan, scratch, terminal, abi }: LaunchOrder): void {
  const ruleset = new Ruleset(kernel, abi, plan);
  const guarded = guardedPaths(plan);

  ruleset.allowBelow(['/'], list);
  ruleset.allowBelow(['/'], read, ['/dev', ...plan.masked]);
  ruleset.allowBelow([...DEVICES.readable, ...plan.readable], read, plan.masked);
  ruleset.allowBelow(plan.writable, write | rearrange, guarded);
  ruleset.allowBelow(plan.sockets, connect, guarded);
  // With `control`, asking whether /dev/null is a terminal gets the usual "no" instead of an error.
  ruleset.allowBelow([...DEVICES.writable, ...(terminal ? ['/dev/tty'] : [])], read | write | control);
  if (scratch) ruleset.allowBelow([scratch], read | write | rearrange);
  ruleset.allowReopeningStdio();
  ruleset.enforce();
}

class Ruleset {
  readonly #kernel: Kernel;
  readonly #handled: number;
  readonly #fd: number;

  constructor(kernel: Kernel, abi: number, plan: Plan) {
    this.#kernel = kernel;
    this.#handled = handledFileRights(abi);
    const limited = (['tcp', 'udp'] as const).flatMap((protocol) => {
      const [ports, rights] = [plan[protocol], PORT_RIGHTS[protocol]];
      return ports === 'any' || abi < rights.since ? [] : [{ ports, ...rights }];
    });
    const portRights = limited.reduce((all, rights) => all | rights.bind | rights.connect, 0);
    const attributes = struct64(this.#handled, portRights, scopes(abi));
    this.#fd = kernel.call('landlock_create_ruleset', attributes, attributes.length, 0);

    for (const rights of limited) {
      for (const port of rights.ports) this.#allowPort(rights.connect, port);
      // A client's own port is chosen by binding to port 0.
      if (rights.ports.length > 0) this.#allowPort(rights.bind, 0);
    }
  }

  allowBelow(roots: readonly string[], rights: number, holes: readonly string[] = []): void {
    if ((rights & this.#handled) === 0) return;
    const namesByFolder = new Map<string, string[]>();
    for (const path of roots.flatMap((root) => carve(root, holes, 'latin1'))) {
      const slash = path.lastIndexOf('/');
      const folder = path.slice(0, slash) || '/';
      const names = namesByFolder.get(folder) ?? [];
      names.push(path.slice(slash + 1) || '.');
      namesByFolder.set(folder, names);
    }
    for (const [folder, names] of namesByFolder) this.#allowIn(folder, names, rights);
  }

  /** `/dev/stderr` and its kin open the file or terminal behind a descriptor afresh, for what it already allows. */
  allowReopeningStdio(): void {
    for (const fd of [0, 1, 2]) {
      const stats = fstatSync(fd);
      if (!stats.isFile() && !stats.isCharacterDevice()) continue;
      const mode = this.#kernel.call('fcntl', fd, F_GETFL) & O_ACCMODE;
      this.#allow(fd, control | (mode === constants.O_WRONLY ? 0 : read) | (mode === constants.O_RDONLY ? 0 : write));
    }
  }

  enforce(): void {
    this.#kernel.call('landlock_restrict_self', this.#fd, 0);
  }

  /** The folder is checked once for all of its names, since one such as /tmp may hold thousands. */
  #allowIn(folder: string, names: readonly string[], rights: number): void {
    const parent = this.#open(AT_FDCWD, folder);
    if (parent < 0) return;
    // A rule for a link itself allows nothing. One further up the path was swapped in since, and is not followed.
    const isInPlace = readlinkSync(`/proc/self/fd/${parent}`, 'latin1') === folder;
    for (const name of isInPlace ? names : []) {
      const fd = this.#open(parent, name);
      if (fd < 0) continue;
      const isFile = (rights & FOLDER_RIGHTS) !== 0 && !fstatSync(fd).isDirectory();
      this.#allow(fd, isFile ? rights & ~FOLDER_RIGHTS : rights);
      closeSync(fd);
    }
    closeSync(parent);
  }

  #open(parent: number, name: string): number {
    const bytes = Buffer.from(`${name}\0`, 'latin1');
    return this.#kernel.attempt('openat', parent, bytes, O_PATH | O_CLOEXEC | constants.O_NOFOLLOW);
  }

  #allow(fd: number, rights: number): void {
    // The kernel refuses a rule for a file on one of its internal mounts. A rule that is left out allows nothing.
    this.#kernel.attempt('landlock_add_rule', this.#fd, RULE_PATH_BENEATH, struct64(rights & this.#handled, fd), 0);
  }

  #allowPort(rights: number, port: number): void {
    this.#kernel.call('landlock_add_rule', this.#fd, RULE_NET_PORT, struct64(rights, port), 0);
  }
}
