import { loadavg } from 'node:os';
import type { CgroupPlace } from '../../diagnostics/procfs/cgroups.ts';
import { CpuSampler } from './cpu.ts';
import { DiskSampler } from './disks.ts';
import { MemorySampler } from './memory.ts';

export interface Use {
  percent: number;
  /** In words, where a container's limit is nearer than the machine's. */
  limit?: string;
  /** The group that has that limit. */
  group?: CgroupPlace;
}

export interface DiskSample {
  mount: string;
  percent: number;
  usedBytes: number;
  freeBytes: number;
  inodePercent: number;
}

export interface Sample {
  /** On a clock that never jumps. */
  secs: number;
  cpu: Use;
  memory: Use;
  load: number;
  disks: DiskSample[];
  /** That of `disks` which holds the working folder. */
  ownMount?: string;
  remoteMounts: { mount: string; answers: boolean }[];
}

/** Each call of the result reads a few small files. CPU use is since the call before. */
export function hostSampler(cwd: string): () => Sample {
  const [cpu, memory, disks] = [new CpuSampler('/'), new MemorySampler('/'), new DiskSampler(cwd)];
  return () => ({
    secs: performance.now() / 1000,
    cpu: cpu.sample(),
    memory: memory.sample(),
    load: loadavg()[0] ?? 0,
    ...disks.sample(),
  });
}
