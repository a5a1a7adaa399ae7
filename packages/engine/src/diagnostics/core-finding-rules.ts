import type { ContributionHook } from '@aic/plugin-sdk';
import { cgroupThrottled } from './rules/cpu/cgroup-throttled.ts';
import { cpuHog } from './rules/cpu/cpu-hog.ts';
import { cpuSaturated } from './rules/cpu/cpu-saturated.ts';
import { cpuSteal } from './rules/cpu/cpu-steal.ts';
import { cgroupMemory } from './rules/memory/cgroup-memory.ts';
import { memoryLow } from './rules/memory/memory-low.ts';
import { memoryPressure } from './rules/memory/memory-pressure.ts';
import { cgroupOomKill, oomKill } from './rules/memory/oom-kill.ts';
import { memorySwap } from './rules/memory/swap.ts';
import { closeWait } from './rules/network/close-wait.ts';
import { ephemeralPorts } from './rules/network/ephemeral-ports.ts';
import { listenOverflow } from './rules/network/listen-overflow.ts';
import { conntrack, interfaceErrors, retransmits } from './rules/network/packet-loss.ts';
import { portTaken } from './rules/network/port-taken.ts';
import { noResolver, noRoute } from './rules/network/reachability.ts';
import { hostDescriptors, processDescriptors } from './rules/processes/descriptors.ts';
import { stuckProcesses } from './rules/processes/stuck.ts';
import { cgroupTasks, hostTasks } from './rules/processes/task-limits.ts';
import { zombies } from './rules/processes/zombies.ts';
import { clockUnsynchronised } from './rules/services/clock.ts';
import { containerDown } from './rules/services/containers.ts';
import { kernelErrors } from './rules/services/kernel-errors.ts';
import { logErrors } from './rules/services/log-errors.ts';
import { unitFailed, unitRestartLoop } from './rules/services/units.ts';
import { cgroupIo } from './rules/storage/cgroup-io.ts';
import { deadMount } from './rules/storage/dead-mount.ts';
import { deletedOpen } from './rules/storage/deleted-open.ts';
import { diskFilling } from './rules/storage/disk-filling.ts';
import { diskFull } from './rules/storage/disk-full.ts';
import { diskInodes } from './rules/storage/inodes.ts';
import { ioSaturated } from './rules/storage/io-saturated.ts';
import { diskReadOnly } from './rules/storage/read-only.ts';

/** Among findings that are otherwise equal, this order stands: likely causes come before likely effects. */
export const coreFindingRules: ContributionHook<'findingRules'> = () => [
  deadMount,
  diskReadOnly,
  diskFull,
  diskInodes,
  diskFilling,
  deletedOpen,
  memoryLow,
  cgroupMemory,
  oomKill,
  cgroupOomKill,
  memorySwap,
  memoryPressure,
  closeWait,
  processDescriptors,
  hostDescriptors,
  zombies,
  cgroupTasks,
  hostTasks,
  unitFailed,
  unitRestartLoop,
  containerDown,
  cgroupThrottled,
  cpuHog,
  cpuSteal,
  cpuSaturated,
  cgroupIo,
  ioSaturated,
  stuckProcesses,
  ephemeralPorts,
  listenOverflow,
  portTaken,
  conntrack,
  interfaceErrors,
  retransmits,
  noRoute,
  noResolver,
  kernelErrors,
  clockUnsynchronised,
  logErrors,
];
