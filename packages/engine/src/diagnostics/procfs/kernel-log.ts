import { closeSync, constants, openSync, readSync } from 'node:fs';
import type { OomKill } from '@aic/plugin-sdk';
import { errorCode } from '../../config/system-error.ts';
import { below } from './read.ts';

export interface KernelLine {
  secsAgo: number;
  text: string;
}

/** The clock of the kernel log and of systemd, which stands still while the machine sleeps. */
export function monotonicSecs(): number {
  return Number(process.hrtime.bigint()) / 1e9;
}

/** Oldest first. Throws EPERM or EACCES where only root may read it. */
export function readKernelLog(root: string): KernelLine[] {
  const descriptor = openSync(below(root, '/dev/kmsg'), constants.O_RDONLY | constants.O_NONBLOCK);
  const buffer = Buffer.alloc(8192);
  let text = '';
  for (;;) {
    try {
      const length = readSync(descriptor, buffer);
      if (length === 0) break;
      text += buffer.toString('utf8', 0, length);
    } catch (error) {
      // EPIPE: the ring overtook this reader, which goes on from the oldest record left. EAGAIN is the end.
      if (errorCode(error) !== 'EPIPE') break;
    }
  }
  closeSync(descriptor);
  return parseKernelLog(text, monotonicSecs());
}

export function parseKernelLog(records: string, nowSecs: number): KernelLine[] {
  return [...records.matchAll(/^\d+,\d+,(\d+),[^;\n]*;(.*)$/gm)].map(([, micros, text = '']) => ({
    secsAgo: Math.max(0, Math.round(nowSecs - Number(micros) / 1e6)),
    text,
  }));
}

/** Oldest first. The pids are those of the machine's first namespace. */
export function findOomKills(lines: readonly KernelLine[]): OomKill[] {
  const kills: OomKill[] = [];
  let cgroup: string | undefined;
  for (const { text, secsAgo } of lines) {
    if (text.startsWith('oom-kill:')) cgroup = /,oom_memcg=(.*?),task_memcg=/.exec(text)?.[1];
    const [, pid, name] = /Killed process (\d+) \((.{1,64}?)\)(?:[ ,]|$)/.exec(text) ?? [];
    if (name === undefined) continue;
    const rss_bytes = [...text.matchAll(/-rss:(\d+)kB/g)].reduce((sum, [, kb]) => sum + Number(kb) * 1024, 0);
    // The kernel rations the line that names the group, so in a storm the last one named stands for the rest.
    const limited = text.startsWith('Out of memory') ? undefined : cgroup;
    kills.push({ pid: Number(pid), name, secs_ago: secsAgo, rss_bytes, cgroup: limited });
  }
  return kills;
}
