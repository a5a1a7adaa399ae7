import type { Plan } from '../plan.ts';
import type { Kernel } from './kernel.ts';

const CAP_DAC_OVERRIDE = 1 << 1;
const CAP_DAC_READ_SEARCH = 1 << 2;
const CAPABILITY_VERSION_3 = 0x20080522;
const PR_CAPBSET_DROP = 24;

/**
 * Root keeps the reading of other users' files and, with a writable folder, the changing of those inside it. Any more
 * would leave other processes' environments readable.
 */
export function dropCapabilities(kernel: Kernel, plan: Plan): void {
  const kept = CAP_DAC_READ_SEARCH | (plan.writable.length > 0 ? CAP_DAC_OVERRIDE : 0);
  // This fails past the last capability, and without CAP_SETPCAP. Then no_new_privs alone keeps them from returning.
  for (let bit = 0; ; bit++) {
    if (bit < 32 && (kept & (1 << bit)) !== 0) continue;
    if (kernel.attempt('prctl', PR_CAPBSET_DROP, bit) < 0) break;
  }

  const header = Buffer.from(Uint32Array.of(CAPABILITY_VERSION_3, 0).buffer);
  // Effective, permitted and inheritable, for capabilities 0 to 31 and then for 32 to 63.
  const sets = new Uint32Array(6);
  kernel.call('capget', header, Buffer.from(sets.buffer));
  const lowered = sets.map((held, index) => (index < 3 ? held & kept : 0));
  kernel.call('capset', header, Buffer.from(lowered.buffer));
}
