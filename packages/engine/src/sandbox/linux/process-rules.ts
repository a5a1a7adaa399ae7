import { ALLOW, failWith, type Rule } from './bpf.ts';
import { SINCE_ABI } from './landlock-rights.ts';

const DENIED = failWith('EPERM');
const CLONE_NEW_ANYTHING = 0x7e020000;
const [PRIO_PROCESS, IOPRIO_WHO_PROCESS] = [0, 1];
const [F_SETOWN, F_SETOWN_EX] = [8, 15];
const [SYSLOG_READ_ALL, SYSLOG_SIZE_BUFFER] = [3, 10];

/** Keeps a command from other processes, and from parts of the kernel that reach past the rest of the sandbox. */
export function processRules(abi: number, pid: number): Rule[] {
  return [
    // Its flags are in memory, which a filter cannot read. libc falls back to `clone`.
    { calls: ['clone3'], action: failWith('ENOSYS') },
    { calls: ['clone'], when: [{ argument: 0, mask: CLONE_NEW_ANYTHING, equals: 0 }], action: ALLOW },
    { calls: ['clone', 'unshare', 'setns', 'chroot', 'pivot_root'], action: DENIED },
    { calls: ['mount', 'umount2', 'mount_setattr', 'move_mount', 'open_tree'], action: DENIED },
    { calls: ['fsopen', 'fsconfig', 'fsmount', 'fspick', 'open_by_handle_at'], action: DENIED },
    { calls: ['ptrace', 'process_vm_readv', 'process_vm_writev', 'pidfd_getfd', 'kcmp'], action: DENIED },
    { calls: ['process_madvise', 'process_mrelease', 'migrate_pages', 'move_pages'], action: DENIED },
    { calls: ['io_uring_setup', 'io_uring_enter', 'io_uring_register'], action: DENIED },
    { calls: ['bpf', 'perf_event_open', 'userfaultfd', 'fanotify_init'], action: DENIED },
    { calls: ['add_key', 'request_key', 'keyctl'], action: DENIED },
    { calls: ['shmget', 'shmat', 'shmctl', 'semget', 'semop', 'semtimedop', 'semctl'], action: DENIED },
    { calls: ['msgget', 'msgsnd', 'msgrcv', 'msgctl', 'mq_open', 'mq_unlink'], action: DENIED },
    { calls: ['syslog'], when: [{ argument: 0, equals: SYSLOG_READ_ALL }], action: ALLOW },
    { calls: ['syslog'], when: [{ argument: 0, equals: SYSLOG_SIZE_BUFFER }], action: ALLOW },
    { calls: ['syslog'], action: DENIED },
    // Nothing leaves the process group, so one kill ends it all.
    { calls: ['setsid', 'setpgid'], action: DENIED },
    ...ownPriorityAndLimitsOnly(),
    ...(abi < SINCE_ABI.scopes ? signalsToSelfOnly(pid) : []),
  ];
}

function ownPriorityAndLimitsOnly(): Rule[] {
  const byPid = ['prlimit64', 'sched_setaffinity', 'sched_setattr', 'sched_setparam', 'sched_setscheduler'] as const;
  const self = (kind: number): Rule['when'] => [
    { argument: 0, equals: kind },
    { argument: 1, equals: 0 },
  ];
  const noNewLimit = [false, true].map((high) => ({ argument: 2, equals: 0, high }));
  return [
    { calls: byPid, when: [{ argument: 0, equals: 0 }], action: ALLOW },
    { calls: ['prlimit64'], when: noNewLimit, action: ALLOW },
    { calls: ['setpriority'], when: self(PRIO_PROCESS), action: ALLOW },
    { calls: ['ioprio_set'], when: self(IOPRIO_WHO_PROCESS), action: ALLOW },
    { calls: [...byPid, 'setpriority', 'ioprio_set'], action: DENIED },
  ];
}

/** `abort` and Go's scheduler signal their own process. Signal 0 only asks whether a process exists. */
function signalsToSelfOnly(pid: number): Rule[] {
  return [
    { calls: ['kill', 'tgkill', 'tkill'], when: [{ argument: 0, equals: pid }], action: ALLOW },
    { calls: ['kill'], when: [{ argument: 1, equals: 0 }], action: ALLOW },
    { calls: ['kill', 'tgkill', 'tkill', 'rt_sigqueueinfo', 'rt_tgsigqueueinfo', 'pidfd_send_signal'], action: DENIED },
    // The owner of a descriptor is sent a signal when it becomes ready.
    { calls: ['fcntl'], when: [{ argument: 1, equals: F_SETOWN }], action: DENIED },
    { calls: ['fcntl'], when: [{ argument: 1, equals: F_SETOWN_EX }], action: DENIED },
  ];
}
