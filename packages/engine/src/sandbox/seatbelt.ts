import { foldersBetween } from './carve.ts';
import { allowsSome, DEVICES, guardedPaths, type Plan, type Ports } from './plan.ts';

export const SANDBOX_EXEC = '/usr/bin/sandbox-exec';

/** Looking up users and groups, preferences, and reading the system log. */
const BASE_SERVICES = [
  'com.apple.system.opendirectoryd.libinfo',
  'com.apple.system.opendirectoryd.membership',
  'com.apple.system.notification_center',
  'com.apple.logd',
  'com.apple.diagnosticd',
];
/** Resolving names and checking certificates, both of which can send data out. */
const NETWORK_SERVICES = [
  'com.apple.SystemConfiguration.configd',
  'com.apple.SystemConfiguration.DNSConfiguration',
  'com.apple.trustd',
  'com.apple.trustd.agent',
];
/** Set-user-id readers, which Seatbelt refuses to start inside a sandbox. */
const SETUID_READERS = ['/bin/ps', '/usr/bin/top'];

/** The plan in Seatbelt's language. The last rule that matches decides, so denials follow the grants. */
export function seatbeltProfile(plan: Plan, scratch: string | undefined, terminal: boolean): string {
  const devices = [...DEVICES.writable, '/dev/fd', ...(terminal ? ['/dev/tty'] : [])];
  const socketsAt = (paths: string[]): string[] => below(paths).map((filter) => `(remote unix-socket ${filter})`);
  return [
    '(version 1)',
    '(deny default)',
    '(allow process-fork process-exec process-info* sysctl-read file-read*)',
    ...rule(
      'allow process-exec (with no-sandbox)',
      SETUID_READERS.map((path) => `(literal ${quote(path)})`),
    ),
    '(allow signal (target same-sandbox))',
    // This one hands out other processes' environments.
    '(deny sysctl-read (sysctl-name-prefix "kern.procargs"))',
    '(allow system-socket (socket-domain AF_ROUTE))',
    ...rule('allow mach-lookup', services(BASE_SERVICES)),
    '(deny file-read-data (regex #"^/dev/"))',
    ...rule('allow file-read-data', below([...DEVICES.readable, ...plan.readable])),
    ...rule('allow file-read-data file-write-data', below(devices)),
    ...(terminal ? ['(allow file-ioctl (regex #"^/dev/tty"))', '(deny file-ioctl (ioctl-command TIOCSTI))'] : []),
    ...rule('allow file-write*', below(plan.writable)),
    ...rule('allow network-outbound', socketsAt(plan.sockets)),
    ...rule('allow network-outbound', [...remotePorts('tcp', plan.tcp), ...remotePorts('udp', plan.udp)]),
    ...(plan.tcp === 'any' ? ['(allow network-bind network-inbound (local ip "*:*"))'] : []),
    ...(allowsSome(plan.tcp) ? rule('allow mach-lookup', services(NETWORK_SERVICES)) : []),
    ...(allowsSome(plan.udp) ? rule('allow network-outbound', socketsAt(['/private/var/run/mDNSResponder'])) : []),
    ...rule('deny file-read-data', below(plan.masked)),
    ...rule('deny file-write*', below(guardedPaths(plan))),
    // Seatbelt goes by path, so a masked file would be readable once a folder above it had been renamed.
    ...rule(
      'deny file-write-unlink',
      foldersAbove(guardedPaths(plan)).map((path) => `(literal ${quote(path)})`),
    ),
    ...rule('deny network-outbound', socketsAt(guardedPaths(plan))),
    ...rule('allow file-read* file-write*', below(scratch ? [scratch] : [])),
  ].join('\n');
}

/** A rule with no filter would match everything. */
function rule(head: string, filters: string[]): string[] {
  return filters.length === 0 ? [] : [`(${head}\n  ${filters.join('\n  ')})`];
}

function below(paths: string[]): string[] {
  return paths.map((path) => `(subpath ${quote(path)})`);
}

function services(names: string[]): string[] {
  return names.map((name) => `(global-name ${quote(name)})`);
}

function remotePorts(protocol: string, ports: Ports): string[] {
  return (ports === 'any' ? ['*'] : ports).map((port) => `(remote ${protocol} "*:${port}")`);
}

function foldersAbove(paths: string[]): string[] {
  return [...new Set(paths.flatMap((path) => foldersBetween('/', path)))];
}

function quote(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&')}"`;
}
