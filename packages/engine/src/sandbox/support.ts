import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import koffi from 'koffi';
import type { Context } from '../config/context.ts';
import { Kernel, struct64 } from './linux/kernel.ts';
import { isSupportedArchitecture } from './linux/syscall-numbers.ts';
import { SANDBOX_EXEC } from './seatbelt.ts';

const LANDLOCK_VERSION = 1;
const [SECCOMP_GET_ACTION_AVAIL, SECCOMP_RET_KILL_PROCESS] = [2, 0x80000000];

export type Sandbox = { mechanism: 'landlock'; abi: number } | { mechanism: 'seatbelt' };

export type Support = Sandbox | { mechanism: null; reason: string; hint: string };

/** What can confine a command here. `AIC_LANDLOCK_ABI` asks for an older Landlock level than the kernel's. */
export function sandboxSupport({ env }: Pick<Context, 'env'>): Support {
  if (process.platform === 'darwin' && existsSync(SANDBOX_EXEC)) return { mechanism: 'seatbelt' };
  if (process.platform !== 'linux' || !isSupportedArchitecture(process.arch)) {
    return none(
      `aic has no sandbox for ${process.platform} on ${process.arch}.`,
      'It has one for Linux on x86-64 and arm64, and for macOS.',
    );
  }

  const kernel = new Kernel(koffi);
  const abi = kernel.attempt('landlock_create_ruleset', 0, 0, LANDLOCK_VERSION);
  if (abi === -constants.errno.EOPNOTSUPP) {
    return none('Landlock is turned off in this kernel.', 'Add landlock to the lsm= list of the kernel command line.');
  }
  if (abi < 0) {
    return none(
      'This kernel has no Landlock, or a container hides it.',
      'It takes Linux 5.13 or later, and in a container a seccomp profile that allows the landlock calls.',
    );
  }
  if (kernel.attempt('seccomp', SECCOMP_GET_ACTION_AVAIL, 0, struct64(SECCOMP_RET_KILL_PROCESS)) < 0) {
    return none('This kernel has no seccomp filters.', 'It must be built with CONFIG_SECCOMP_FILTER.');
  }

  const asked = /^\d+$/.test(env.AIC_LANDLOCK_ABI ?? '') ? Number(env.AIC_LANDLOCK_ABI) : abi;
  if (asked === 0) return none('AIC_LANDLOCK_ABI is 0, which stands for no Landlock.', 'Unset AIC_LANDLOCK_ABI.');
  return { mechanism: 'landlock', abi: Math.min(abi, asked) };
}

export function describeSandbox(sandbox: Sandbox): string {
  return sandbox.mechanism === 'landlock'
    ? `Landlock ABI ${sandbox.abi}, seccomp and dropped capabilities`
    : 'Seatbelt';
}

/** For `--json`. */
export interface SupportSummary {
  available: boolean;
  mechanism: Support['mechanism'];
  landlock_abi: number | null;
  /** What confines commands, or why nothing can. */
  detail: string;
}

export function summariseSupport(support: Support): SupportSummary {
  return {
    available: support.mechanism !== null,
    mechanism: support.mechanism,
    landlock_abi: support.mechanism === 'landlock' ? support.abi : null,
    detail: support.mechanism ? describeSandbox(support) : `${support.reason} ${support.hint}`,
  };
}

function none(reason: string, hint: string): Support {
  return { mechanism: null, reason, hint };
}
