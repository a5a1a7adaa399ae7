import type { KernelError, KernelLogFacts, Probe, ProbeContext } from '@aic/plugin-sdk';
import { errorCode } from '../../../config/system-error.ts';
import { clip } from '../../../digest/text/clip.ts';
import { findOomKills, monotonicSecs, readKernelLog, type KernelLine } from '../../procfs/kernel-log.ts';
import { groupsOf } from '../../tally.ts';
import { duration, size } from '@aic/plugin-sdk/terminal/amounts';
import { named } from '../../wording/names.ts';
import { JOURNALCTL, journalAccess, sinceFlag } from './journal.ts';

/** By what they say, since healthy firmware and drivers log plenty at the level of an error. The group is the subject. */
const ERRORS: [KernelError['kind'], RegExp][] = [
  ['storage', /(?:I\/O|medium|target) error,? (?:on )?dev(?:ice)? (?!fd\d|sr\d)([\w-]+)/],
  ['storage', /^(?:EXT[234]-fs|BTRFS) (?:error|critical):? \(device ([\w-]+)/],
  [
    'storage',
    /^(?:EXT[234]-fs|XFS) \(([\w-]+)\): .{0,80}(?:[Cc]orrupt|I\/O [Ee]rror|shut down|Remounting filesystem read-only)/,
  ],
  ['storage', /^nvme (\w+): (?:I\/O .{0,60}timeout|controller is down)/],
  ['storage', /^md\/raid\w*:(\w+): Disk failure/],
  ['hardware', /\[Hardware Error\]|^EDAC .{0,40} UE |Machine check events logged|critical temperature reached/],
  [
    'lockup',
    /(?:soft|hard) lockup(?: - CPU#\d+ stuck for \d+s! \[(.{1,16}):\d+\])?|self-detected stall|detected stalls on/i,
  ],
  ['hung-task', /task (.{1,16}):\d+ blocked for more than/],
  ['bug', /^(?:BUG: |kernel BUG at|Oops: |general protection fault|Kernel panic)/],
  ['network', /NETDEV WATCHDOG: ([\w.-]+)|nf_conntrack: table full|neighbou?r table overflow|TCP: out of memory/],
  ['crash', /^(?:traps: )?(.{1,16})\[\d+\]:? (?:segfault at|general protection|trap invalid opcode)/],
];

export const kernelLogProbe: Probe<KernelLogFacts> = {
  id: 'kernel_log',
  summary: 'the kernel log',
  topics: ['kernel', 'memory', 'disk'],
  sources: [{ platform: 'linux', programs: ['journalctl'], collect }],
  describe: ({ oom_kills, errors }) => [
    ...oom_kills
      .slice(-10)
      .map(
        (kill) =>
          `${duration(kill.secs_ago)} ago: OOM kill of ${named(kill)} at ${size(kill.rss_bytes)}${kill.cgroup ? ` in ${kill.cgroup}` : ''}`,
      ),
    ...errors.slice(0, 10).map(({ secs_ago, count, text }) => `${duration(secs_ago)} ago, ${count}×: ${text}`),
  ],
};

async function collect(context: ProbeContext): Promise<KernelLogFacts> {
  const recent = (await readLines(context)).filter(({ secsAgo }) => secsAgo <= context.sinceSecs);
  return { oom_kills: findOomKills(recent), errors: findErrors(recent) };
}

async function readLines(context: ProbeContext): Promise<KernelLine[]> {
  try {
    return readKernelLog(context.root);
  } catch (error) {
    if (journalAccess(context.root) !== 'readable') {
      if (errorCode(error) === 'ENOENT') context.giveUp('unavailable', 'there is no /dev/kmsg');
      if (errorCode(error) === 'EPERM' || errorCode(error) === 'EACCES')
        context.giveUp('denied', 'only root may read it');
      throw error;
    }
  }
  // Members of adm or systemd-journal may read the journal's copy.
  const options = ['--dmesg', '--output=short-monotonic', '--lines=5000', sinceFlag(context.sinceSecs)];
  const stdout = await context.run([...JOURNALCTL, ...options]);
  const now = monotonicSecs();
  return [...stdout.matchAll(/^\[ *([\d.]+)\] \S+ kernel: (.*)$/gm)].map(([, secs, text = '']) => ({
    secsAgo: Math.max(0, Math.round(now - Number(secs))),
    text,
  }));
}

export function findErrors(lines: readonly KernelLine[]): KernelError[] {
  const errors = lines.flatMap(({ text, secsAgo }) => {
    const [kind, pattern] = ERRORS.find(([, each]) => each.test(text)) ?? [];
    return kind ? { kind, subject: pattern?.exec(text)?.[1], text: clip(text, 300), secs_ago: secsAgo } : [];
  });
  return groupsOf(errors.reverse(), ({ kind, subject }) => `${kind} ${subject ?? ''}`).map((group) => ({
    ...group[0],
    count: group.length,
  }));
}
