import { hostname, release, type, uptime } from 'node:os';
import type { HostFacts, Probe } from '@aic/plugin-sdk';
import { readProcess, readUptime, TICKS_PER_SEC } from '../procfs/processes.ts';
import { readText, tryLink, tryText } from '../procfs/read.ts';
import { duration } from '@aic/plugin-sdk/terminal/amounts';

/** The kernel gives its first PID namespace this fixed number. */
const FIRST_PID_NAMESPACE = 'pid:[4026531836]';

export const hostProbe: Probe<HostFacts> = {
  id: 'host',
  summary: 'name, system and uptime',
  topics: ['host'],
  sources: [
    { platform: 'linux', collect: ({ root }) => readHost(root) },
    { collect: () => ({ hostname: hostname(), os: type(), kernel: release(), uptime_secs: uptime() }) },
  ],
  describe: ({ hostname, os, kernel, uptime_secs, container }) => [
    `${hostname}: ${os}, kernel ${kernel}, up ${duration(uptime_secs)}`,
    ...(container ? [`inside a container that started ${duration(container.age_secs)} ago`] : []),
  ],
};

function readHost(root: string): HostFacts {
  const uptime_secs = readUptime(root);
  const contained = (tryLink(root, '/proc/self/ns/pid') ?? FIRST_PID_NAMESPACE) !== FIRST_PID_NAMESPACE;
  const started = (readProcess(root, 1)?.startTicks ?? 0) / TICKS_PER_SEC;
  return {
    hostname: readText(root, '/proc/sys/kernel/hostname').trim(),
    os: /^PRETTY_NAME="?([^"\n]*)/m.exec(tryText(root, '/etc/os-release') ?? '')?.[1] ?? 'Linux',
    kernel: readText(root, '/proc/sys/kernel/osrelease').trim(),
    uptime_secs,
    boot_id: tryText(root, '/proc/sys/kernel/random/boot_id')?.trim(),
    container: contained ? { age_secs: Math.max(0, Math.ceil(uptime_secs - started)) } : undefined,
  };
}
