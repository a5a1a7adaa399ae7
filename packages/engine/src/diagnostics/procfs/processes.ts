import { readdirSync } from 'node:fs';
import { below, parseCounters, readText, tryLink, tryNumber, tryText } from './read.ts';

/** `USER_HZ`, which is 100 on every architecture that Node runs on. */
export const TICKS_PER_SEC = 100;
const KERNEL_THREAD_FLAG = 0x200000;

/** A line of `/proc/PID/stat`. */
export interface ProcessStat {
  pid: number;
  name: string;
  state: string;
  ppid: number;
  kernelThread: boolean;
  cpuTicks: number;
  nice: number;
  threads: number;
  /** Since boot. */
  startTicks: number;
  rssPages: number;
}

export function readProcesses(root: string): ProcessStat[] {
  return readdirSync(below(root, '/proc'))
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => readProcess(root, Number(pid)) ?? []);
}

export function readProcess(root: string, pid: number): ProcessStat | undefined {
  return parseProcessStat(tryText(root, `/proc/${pid}/stat`) ?? '');
}

export function parseProcessStat(text: string): ProcessStat | undefined {
  // A name may hold spaces and brackets of its own.
  const [open, close] = [text.indexOf('('), text.lastIndexOf(')')];
  if (open < 0 || close < open) return undefined;
  const fields = text.slice(close + 2).split(' ', 22);
  const field = (numberInManual: number): number => Number(fields[numberInManual - 3]);
  return {
    pid: parseInt(text),
    name: text.slice(open + 1, close),
    state: fields[0] ?? '',
    ppid: field(4),
    kernelThread: (field(9) & KERNEL_THREAD_FLAG) !== 0,
    cpuTicks: field(14) + field(15),
    nice: field(19),
    threads: field(20),
    startTicks: field(22),
    rssPages: field(24),
  };
}

/** aic's pid as this `/proc` numbers it, which is not `process.pid` if it was mounted in another namespace. */
export function readOwnPid(root: string): number {
  return Number(tryLink(root, '/proc/self'));
}

/** aic and the programs that it started. The diagnoses that aicd runs side by side must not blame each other either. */
export function ownPids(root: string, processes: readonly ProcessStat[]): Set<number> {
  const self = readOwnPid(root);
  const parentPid = processes.find(({ pid }) => pid === self)?.ppid;
  const daemon = processes.find(({ pid, name }) => pid === parentPid && name === 'aicd');
  const own = new Set([self, ...processes.filter(({ ppid }) => ppid === daemon?.pid).map(({ pid }) => pid)]);
  for (const parent of own) for (const { pid, ppid } of processes) if (ppid === parent) own.add(pid);
  return own;
}

/** aic, and the processes that it descends from. */
export function ancestorPids(root: string, processes: readonly ProcessStat[]): Set<number> {
  const parents = new Map(processes.map(({ pid, ppid }) => [pid, ppid]));
  const line = new Set([readOwnPid(root)]);
  for (const pid of line) line.add(parents.get(pid) ?? pid);
  return line;
}

/** A soft limit by its name in `/proc/PID/limits`, such as `open files`. Undefined if there is none. */
export function readSoftLimit(root: string, pid: number, name: 'open files' | 'processes'): number | undefined {
  const limit = new RegExp(`^Max ${name} +(\\d+)`, 'm').exec(tryText(root, `/proc/${pid}/limits`) ?? '')?.[1];
  return limit === undefined ? undefined : Number(limit);
}

export function readUptime(root: string): number {
  return parseFloat(readText(root, '/proc/uptime'));
}

/** 4 kB on x86-64, but up to 64 kB on arm64. The kernel reports aic's own size both in pages and in kB. */
export function readPageBytes(root: string): number {
  const ratio = (readStatus(root, 'self').VmSize ?? NaN) / (tryNumber(root, '/proc/self/statm') ?? NaN);
  return 1024 * 2 ** Math.round(Math.log2(ratio)) || 4096;
}

/** The numbers in `/proc/PID/status`. */
export function readStatus(root: string, pid: number | 'self'): Partial<Record<string, number>> {
  return parseCounters(tryText(root, `/proc/${pid}/status`));
}
