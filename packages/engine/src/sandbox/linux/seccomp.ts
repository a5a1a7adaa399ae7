import { constants } from 'node:os';
import { brokeredCalls } from '../broker/brokered-calls.ts';
import { sendDescriptor } from '../broker/pass-descriptor.ts';
import { LAUNCHER_FDS, type LaunchOrder } from '../launch-order.ts';
import type { Plan } from '../plan.ts';
import { compileFilter, type Rule } from './bpf.ts';
import { fileRules } from './file-rules.ts';
import { struct64, type Kernel } from './kernel.ts';
import { processRules } from './process-rules.ts';
import { socketRules } from './socket-rules.ts';
import type { SyscallName } from './syscall-numbers.ts';

const SET_MODE_FILTER = 1;
const FLAG_NEW_LISTENER = 8;
/** A signal does not restart a call that the broker has taken. It came with Landlock level 2, in Linux 5.19. */
const FLAG_WAIT_KILLABLE = 32;

export function seccompRules(plan: Plan, abi: number, pid: number, brokered: readonly SyscallName[]): Rule[] {
  return [...fileRules(abi, brokered), ...socketRules(plan), ...processRules(abi, pid)];
}

/** Filters the calls of this thread, and of whatever it executes. */
export function restrictWithSeccomp(kernel: Kernel, { plan, abi }: LaunchOrder): void {
  const install = (brokered: readonly SyscallName[], flags: number): number => {
    const filter = compileFilter(seccompRules(plan, abi, process.pid, brokered), kernel.architecture);
    const program = Buffer.concat([struct64(filter.length / 8, 0), filter]);
    program.writeBigUInt64LE(kernel.addressOf(program) + 16n, 8);
    return kernel.attempt('seccomp', SET_MODE_FILTER, flags, program);
  };

  const brokered = brokeredCalls(plan);
  if (brokered.length > 0) {
    const listener = install(brokered, FLAG_NEW_LISTENER | (abi > 1 ? FLAG_WAIT_KILLABLE : 0));
    if (listener >= 0) {
      // Nothing may open a file before this: nobody could answer the call.
      sendDescriptor(kernel, LAUNCHER_FDS.broker, listener);
      return;
    }
    // A process can have one listener, and WSL and LXD may hold it. What the broker would have done is then denied.
    if (listener !== -constants.errno.EBUSY) throw kernel.lastError('seccomp');
  }
  if (install([], 0) < 0) throw kernel.lastError('seccomp');
}
