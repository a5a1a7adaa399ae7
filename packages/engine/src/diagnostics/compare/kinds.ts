import type { Change } from '@aic/plugin-sdk';

/** Every kind of change, with its topics, in the order of the report: faults, then what causes them, then the rest. */
const KINDS = {
  'host.rebooted': ['host', 'service', 'process', 'network'],
  'host.restarted': ['host', 'container', 'service', 'process'],
  'process.oom-killed': ['memory', 'process', 'service'],
  'mount.dead': ['disk'],
  'mount.read-only': ['disk'],
  'unit.failed': ['service'],
  'container.unhealthy': ['container', 'service'],
  'container.stopped': ['container', 'service'],
  'route.removed': ['network'],
  'listener.removed': ['network', 'service'],
  'unit.stopped': ['service'],
  'kernel.error': ['host', 'disk', 'logs'],
  'mount.removed': ['disk'],
  'disk.grew': ['disk'],
  'unit.restarted': ['service'],
  'container.restarted': ['container', 'service'],
  'process.restarted': ['process', 'service'],
  'container.image-changed': ['container', 'service'],
  'host.upgraded': ['host'],
  'limit.changed': ['container', 'memory', 'cpu', 'process'],
  'dns.changed': ['network'],
  'listener.changed': ['network', 'service'],
  'listener.added': ['network', 'service'],
  'package.upgraded': ['packages', 'service'],
  'package.removed': ['packages', 'service'],
  'package.installed': ['packages', 'service'],
  'process.grew': ['memory', 'process'],
  'process.busy': ['cpu', 'process'],
  'process.multiplied': ['process', 'memory', 'cpu'],
  'process.paused': ['process', 'service'],
  'descriptors.grew': ['process', 'network'],
  'memory.grew': ['memory'],
  'inodes.grew': ['disk'],
  'log.new-pattern': ['logs', 'service'],
  'clock.unsynchronised': ['host'],
  'container.removed': ['container', 'service'],
  'process.removed': ['process', 'service'],
  'container.started': ['container', 'service'],
  'unit.started': ['service'],
  'process.added': ['process', 'cpu', 'memory'],
  'file.grew': ['disk'],
  'file.written': ['disk'],
  'mount.added': ['disk'],
  'mount.resized': ['disk'],
  'route.added': ['network'],
  'host.renamed': ['host'],
  'mount.recovered': ['disk'],
  'container.healthy': ['container', 'service'],
  'disk.shrank': ['disk'],
  'memory.shrank': ['memory'],
} as const;

export type ChangeKind = keyof typeof KINDS;

export function change(kind: ChangeKind, subject: string, detail: string): Change {
  return { kind, subject, detail, topics: KINDS[kind] };
}

export function ranked(changes: readonly Change[]): Change[] {
  const order = Object.keys(KINDS);
  return changes.toSorted((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind));
}
