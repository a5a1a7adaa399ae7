import type { KernelLogFacts, LogFacts } from './facts/logs.ts';
import type { ClockFacts, CpuFacts, HostFacts, MemoryFacts, PackageFacts, PressureFacts } from './facts/machine.ts';
import type { NetworkFacts, PortFacts } from './facts/network.ts';
import type { CgroupFacts, DescriptorFacts, ProcessFacts } from './facts/processes.ts';
import type { ContainerFacts, DockerImageFacts, DockerSpaceFacts, GitFacts, UnitFacts } from './facts/services.ts';
import type { DeletedFileFacts, DiskFacts, DiskIoFacts, FileFacts } from './facts/storage.ts';

export type * from './facts/logs.ts';
export type * from './facts/machine.ts';
export type * from './facts/network.ts';
export type * from './facts/processes.ts';
export type * from './facts/services.ts';
export type * from './facts/storage.ts';

/** What each of aic's own probes returns, by the probe's id. Facts are plain JSON, and ages count from when they were read. */
export interface CoreFacts {
  host: HostFacts;
  cpu: CpuFacts;
  memory: MemoryFacts;
  pressure: PressureFacts;
  process: ProcessFacts;
  fd: DescriptorFacts;
  cgroups: CgroupFacts;
  disk: DiskFacts;
  disk_io: DiskIoFacts;
  files: FileFacts;
  deleted_files: DeletedFileFacts;
  tmp_big: FileFacts;
  tmp_recent: FileFacts;
  ports: PortFacts;
  network: NetworkFacts;
  units: UnitFacts;
  docker_ps: ContainerFacts;
  docker_df: DockerSpaceFacts;
  docker_images: DockerImageFacts;
  kernel_log: KernelLogFacts;
  logs: LogFacts;
  clock: ClockFacts;
  git: GitFacts;
  packages: PackageFacts;
}

/** The facts of the probes that could look, among which `Needed` are sure to be. */
export type Facts<Needed extends keyof CoreFacts = never> = Partial<CoreFacts> & Pick<CoreFacts, Needed>;
