import { listProbes } from '@aic/engine/diagnostics/collect/catalog';
import type { ChatSession } from '../chat-session.ts';

/** What people type, and the Rust tool's sections, for probes that go by another id. */
const OTHER_NAMES = new Map(
  Object.entries({
    date: 'clock',
    os: 'host',
    uptime: 'host',
    load: 'cpu',
    mem: 'memory',
    ps: 'process',
    net: 'network',
    ip: 'network',
    route: 'network',
  }),
);

export function probeNamed(typed: string): string {
  return OTHER_NAMES.get(typed.toLowerCase()) ?? typed.toLowerCase();
}

export async function probeIds({ services }: ChatSession): Promise<string[]> {
  return (await listProbes(services)).map(({ definition }) => definition.id);
}
