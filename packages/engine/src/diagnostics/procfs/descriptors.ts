import type { ProcessRef } from '@aic/plugin-sdk';
import { readOwnPid, readProcesses } from './processes.ts';
import { parseCounters, tryLink, tryList, tryStat, tryText } from './read.ts';

/** Keeps a host with millions of descriptors to about a second. */
const MAX_LINKS = 150_000;
const MAX_LINKS_EACH = 30_000;
/** Logs and listening sockets are opened early, so the lowest numbers are read even past the bound. */
const MIN_LINKS_EACH = 64;

export interface DescriptorTable {
  process: ProcessRef;
  count: number;
  /** What each descriptor points to: a path, `socket:[inode]`, `pipe:[inode]`… */
  targets: [descriptor: number, target: string][];
  /** True for another user's process, of which only the count is known, and only from Linux 6.2. */
  hidden: boolean;
}

/** Reading a link never touches the file behind it, so a hung mount cannot block this. */
export function readDescriptorTables(root: string): DescriptorTable[] {
  const ownPid = readOwnPid(root);
  let linksLeft = MAX_LINKS;
  return readProcesses(root)
    .filter(({ pid, kernelThread, state }) => !kernelThread && state !== 'Z' && pid !== ownPid)
    .flatMap(({ pid, name }) => {
      const folder = `/proc/${pid}/fd`;
      const numbers = tryList(root, folder)?.map(Number);
      const count = numbers?.length ?? tryStat(root, folder)?.size;
      if (count === undefined) return [];
      const targets: DescriptorTable['targets'] = [];
      const allowance = Math.max(MIN_LINKS_EACH, Math.min(MAX_LINKS_EACH, linksLeft));
      for (const descriptor of numbers?.sort((a, b) => a - b).slice(0, allowance) ?? []) {
        const target = tryLink(root, `${folder}/${descriptor}`);
        if (target !== undefined) targets.push([descriptor, target]);
      }
      linksLeft -= targets.length;
      return {
        process: { pid, name },
        count,
        targets,
        hidden: numbers === undefined || (count > 0 && targets.length === 0),
      };
    });
}

export interface DescriptorInfo {
  writable: boolean;
  mountId: number | undefined;
  /** The minor device number of the mount that a `/dev/fuse` descriptor serves, on kernels that tell. */
  fuseConnection: number | undefined;
}

export function readDescriptorInfo(root: string, pid: number, descriptor: number): DescriptorInfo {
  const { flags = 0, mnt_id, fuse_connection } = parseCounters(tryText(root, `/proc/${pid}/fdinfo/${descriptor}`));
  // The flags are octal, and their last digit is the access mode.
  return { writable: flags % 10 !== 0, mountId: mnt_id, fuseConnection: fuse_connection };
}

/** By socket inode. Of processes that share a socket, the lowest pid stands: as a rule, the parent. */
export function socketOwners(tables: readonly DescriptorTable[]): Map<number, ProcessRef> {
  const owners = new Map<number, ProcessRef>();
  // PID 1 keeps a copy of each socket that it hands to a service.
  const rank = ({ process: { pid } }: DescriptorTable): number => (pid === 1 ? -Infinity : -pid);
  for (const { process, targets } of tables.toSorted((a, b) => rank(a) - rank(b))) {
    for (const [, target] of targets) if (target.startsWith('socket:[')) owners.set(parseInt(target.slice(8)), process);
  }
  return owners;
}
