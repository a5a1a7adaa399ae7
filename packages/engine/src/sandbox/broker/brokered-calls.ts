import { isWithin } from '../../policy/real-path.ts';
import { guardedPaths, type Plan } from '../plan.ts';

/** Landlock does not see these, so seccomp alone could only allow them everywhere or nowhere. */
export const METADATA_CALLS = [
  ...(['chmod', 'fchmod', 'fchmodat', 'fchmodat2'] as const),
  ...(['chown', 'fchown', 'lchown', 'fchownat', 'utimensat'] as const),
];

/** A Landlock rule for a folder covers all of it, so one that holds a secret has none, and these would fail in it. */
export const ENTRY_CALLS = [
  ...(['open', 'openat', 'creat', 'mkdir', 'mkdirat', 'rmdir', 'unlink', 'unlinkat'] as const),
  ...(['rename', 'renameat', 'renameat2', 'link', 'linkat', 'symlink', 'symlinkat'] as const),
];

export type BrokeredCall = (typeof METADATA_CALLS)[number] | (typeof ENTRY_CALLS)[number];

/** The calls that the broker makes on a command's behalf. A plan with nothing writable needs no broker. */
export function brokeredCalls(plan: Plan): BrokeredCall[] {
  if (plan.writable.length === 0) return [];
  const hasHoles = guardedPaths(plan).some((path) => plan.writable.some((folder) => isWithin(path, folder)));
  return hasHoles ? [...METADATA_CALLS, ...ENTRY_CALLS] : METADATA_CALLS;
}
