import { cpus } from 'node:os';
import { cgroupsOf, readCpuLimit, type CgroupPlace } from '../../diagnostics/procfs/cgroups.ts';
import { attempt, parseCounters, rows, tryNumber, tryText } from '../../diagnostics/procfs/read.ts';
import { sum } from '../../diagnostics/tally.ts';
import { cores, percentOf } from '@aic/plugin-sdk/terminal/amounts';
import type { Use } from './sample.ts';

/** `used` out of `whole`, both only ever growing. */
interface Counter extends Omit<Use, 'percent'> {
  id: string;
  used: number;
  whole: number;
}

export class CpuSampler {
  readonly #groups: CgroupPlace[];
  #last: Counter[];

  constructor(private readonly root: string) {
    this.#groups = attempt(() => cgroupsOf(root, 'cpu')) ?? [];
    this.#last = this.#read();
  }

  sample(): Use {
    const earlier = this.#last;
    this.#last = this.#read();
    let highest: Use = { percent: 0 };
    for (const { id, used, whole, limit, group } of this.#last) {
      const then = earlier.find((counter) => counter.id === id && counter.limit === limit);
      const percent = then ? Math.min(100, percentOf(used - then.used, whole - then.whole)) : 0;
      if (percent > highest.percent) highest = { percent, limit, group };
    }
    return highest;
  }

  #read(): Counter[] {
    return [readMachine(this.root), ...this.#groups.flatMap((group) => readGroup(this.root, group))];
  }
}

function readMachine(root: string): Counter {
  const stat = tryText(root, '/proc/stat');
  // On Linux, `os.cpus()` also reads a file for each core's frequency, which can take milliseconds each.
  if (stat === undefined) {
    const times = cpus().map((core) => core.times);
    const used = sum(times, ({ user, nice, sys }) => user + nice + sys);
    return { id: 'machine', used, whole: used + sum(times, ({ idle }) => idle) };
  }
  const ticks = (rows(stat.slice(0, stat.indexOf('\n')))[0] ?? []).slice(1, 9).map(Number);
  const [, , , idle = 0, iowait = 0] = ticks;
  const whole = sum(ticks, (each) => each);
  return { id: 'machine', used: whole - idle - iowait, whole };
}

function readGroup(root: string, group: CgroupPlace): Counter[] {
  const allowed = readCpuLimit(root, group);
  if (allowed === undefined) return [];
  const { folder, version } = group;
  // cgroup v1 counts use in a controller of its own, which is usually mounted with this one.
  const used =
    version === 2
      ? (parseCounters(tryText(root, `${folder}/cpu.stat`)).usage_usec ?? 0) / 1e6
      : (tryNumber(root, `${folder.replace(/\/cpu(?=\/|$)/, '/cpuacct')}/cpuacct.usage`) ?? 0) / 1e9;
  return [{ id: folder, used, whole: (allowed * performance.now()) / 1000, limit: cores(allowed), group }];
}
