import type { ContributionHook } from '@aic/plugin-sdk';
import { cgroupsProbe } from './probes/cgroups.ts';
import { cpuProbe } from './probes/cpu.ts';
import { fdProbe } from './probes/fd.ts';
import { hostProbe } from './probes/host.ts';
import { kernelLogProbe } from './probes/logs/kernel-log.ts';
import { logsProbe } from './probes/logs/logs.ts';
import { memoryProbe } from './probes/memory.ts';
import { networkProbe } from './probes/network/network.ts';
import { portsProbe } from './probes/network/ports.ts';
import { packagesProbe } from './probes/packages.ts';
import { pressureProbe } from './probes/pressure.ts';
import { processProbe } from './probes/process.ts';
import { clockProbe } from './probes/services/clock.ts';
import { dockerDfProbe, dockerImagesProbe, dockerPsProbe } from './probes/services/docker.ts';
import { gitProbe } from './probes/services/git.ts';
import { unitsProbe } from './probes/services/units.ts';
import { deletedFilesProbe } from './probes/storage/deleted-files.ts';
import { diskIoProbe } from './probes/storage/disk-io.ts';
import { diskProbe } from './probes/storage/disk.ts';
import { filesProbe } from './probes/storage/files.ts';
import { tmpBigProbe, tmpRecentProbe } from './probes/storage/tmp.ts';

export const coreProbes: ContributionHook<'probes'> = () => [
  hostProbe,
  cpuProbe,
  memoryProbe,
  pressureProbe,
  processProbe,
  fdProbe,
  cgroupsProbe,
  diskProbe,
  diskIoProbe,
  filesProbe,
  deletedFilesProbe,
  tmpBigProbe,
  tmpRecentProbe,
  portsProbe,
  networkProbe,
  unitsProbe,
  dockerPsProbe,
  dockerDfProbe,
  dockerImagesProbe,
  kernelLogProbe,
  logsProbe,
  clockProbe,
  gitProbe,
  packagesProbe,
];
