import { hostname } from 'node:os';
import { firstText, type Fields } from './fields.ts';

export const HOST_LABELS = ['instance', 'host', 'hostname', 'host_name', 'host.name', 'nodename', 'node_name', 'node'];

/** Where labels disagree, as when an exporter here reports on another machine, the one that points elsewhere counts. */
export function namedHost(labels: Fields): string | undefined {
  const names = HOST_LABELS.flatMap((label) => firstText([labels[label]]) ?? []);
  return names.length > 1 ? (names.find((name) => !isPlainlyHere(name)) ?? names[0]) : names[0];
}

/** This only chooses a label. Whose facts a name gets is decided by `host.diagnose`. */
export function isPlainlyHere(name: string): boolean {
  const bare = name.toLowerCase().replace(/:\d+$/, '');
  return ['localhost', '127.0.0.1', '[::1]', hostname().toLowerCase()].includes(bare);
}
