import { posix } from 'node:path';
import type { ProgramSource, ProcessFacts, ProcessInfo } from '@aic/plugin-sdk';
import { rows } from '../../procfs/read.ts';

export const macProcesses: ProgramSource<ProcessFacts> = {
  platform: 'darwin',
  argv: ['ps', '-axww', '-o', 'pid=,ppid=,uid=,state=,nice=,rss=,%cpu=,etime=,time=,comm='],
  parse: (stdout) => ({
    processes: rows(stdout)
      .map(toProcess)
      .filter(({ pid, ppid }) => pid !== process.pid && ppid !== process.pid),
  }),
};

function toProcess([pid, ppid, uid, state = '', nice, rss, cpu, age = '', time = '', ...path]: string[]): ProcessInfo {
  return {
    pid: Number(pid),
    name: posix.basename(path.join(' ')),
    ppid: Number(ppid),
    uid: Number(uid),
    state: state.charAt(0).replace('U', 'D').replace('I', 'S'),
    age_secs: parseElapsed(age),
    threads: 1,
    nice: Number(nice),
    rss_bytes: Number(rss) * 1024,
    cpu_percent: Number(cpu),
    cpu_secs: parseElapsed(time),
    busy_threads: Math.round(Number(cpu) / 100),
  };
}

/** `[[days-]hours:]minutes:seconds` */
function parseElapsed(text: string): number {
  const [secs = 0, minutes = 0, hours = 0, days = 0] = text.split(/[-:]/).map(Number).reverse();
  return secs + 60 * (minutes + 60 * (hours + 24 * days));
}
