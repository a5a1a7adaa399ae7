import { constants } from 'node:fs';
import { ALLOW, ASK_BROKER, failWith, type Rule } from './bpf.ts';
import { SINCE_ABI } from './landlock-rights.ts';
import { O_ACCMODE } from './open-flags.ts';
import type { SyscallName } from './syscall-numbers.ts';

const DENIED = failWith('EPERM');

const IOCTL_TYPE_MASK = 0xff00;
/** Terminals and plain descriptors; network interfaces, whose setters take a capability; namespace handles. */
const HARMLESS_IOCTL_TYPES = [0x5400, 0x8900, 0xb700];
const HARMLESS_IOCTLS = { FS_IOC_GETFLAGS: 0x80086601, FS_IOC_FSGETXATTR: 0x801c581f, FS_IOC_FIEMAP: 0xc020660b };
const HARMFUL_IOCTLS = {
  TIOCSCTTY: 0x540e,
  TIOCSTI: 0x5412,
  TIOCLINUX: 0x541c,
  TIOCCONS: 0x541d,
  TIOCSETD: 0x5423,
  FIOSETOWN: 0x8901,
  SIOCSPGRP: 0x8902,
};

/** The changes to files that Landlock does not see. `brokered` calls go to the broker instead of being refused. */
export function fileRules(abi: number, brokered: readonly SyscallName[]): Rule[] {
  return [
    // Its flags are in memory, which a filter cannot read. Callers fall back to `openat`.
    { calls: ['openat2'], action: failWith('ENOSYS') },
    ...denyUncheckedOpens('open', 1),
    ...denyUncheckedOpens('openat', 2),
    { calls: brokered, action: ASK_BROKER },
    { calls: ['chmod', 'fchmod', 'fchmodat', 'fchmodat2', 'chown', 'fchown', 'lchown', 'fchownat'], action: DENIED },
    { calls: ['utime', 'utimes', 'futimesat', 'utimensat'], action: DENIED },
    // Told "not supported", `cp -p` and `sed -i` set the mode in the ordinary way.
    { calls: ['setxattr', 'lsetxattr', 'fsetxattr'], action: failWith('EOPNOTSUPP') },
    { calls: ['removexattr', 'lremovexattr', 'fremovexattr'], action: failWith('EOPNOTSUPP') },
    { calls: abi < SINCE_ABI.truncate ? ['truncate'] : [], action: DENIED },
    ...ioctlRules(),
  ];
}

/** Landlock checks nothing for access mode 3, and before level 3 lets a read-only open truncate. */
function denyUncheckedOpens(call: SyscallName, argument: number): Rule[] {
  const { O_TRUNC } = constants;
  return [
    { calls: [call], when: [{ argument, mask: O_ACCMODE, equals: O_ACCMODE }], action: failWith('EACCES') },
    { calls: [call], when: [{ argument, mask: O_ACCMODE | O_TRUNC, equals: O_TRUNC }], action: failWith('EACCES') },
  ];
}

/** A file that is open only for reading still takes the ioctls of `chattr` and `btrfs`, so only known ones pass. */
function ioctlRules(): Rule[] {
  const rule = (action: number, equals: number, mask?: number): Rule => ({
    calls: ['ioctl'],
    when: [{ argument: 1, equals, mask }],
    action,
  });
  return [
    ...Object.values(HARMFUL_IOCTLS).map((request) => rule(DENIED, request)),
    ...HARMLESS_IOCTL_TYPES.map((type) => rule(ALLOW, type, IOCTL_TYPE_MASK)),
    ...Object.values(HARMLESS_IOCTLS).map((request) => rule(ALLOW, request)),
    { calls: ['ioctl'], action: failWith('ENOTTY') },
  ];
}
