import { posix } from 'node:path';
import type { DescriptorFacts, DescriptorUse, Probe, ProbeContext } from '@aic/plugin-sdk';
import type { DescriptorTable } from '../procfs/descriptors.ts';
import { readSoftLimit } from '../procfs/processes.ts';
import { readText, rows } from '../procfs/read.ts';
import { groupsOf, top } from '../tally.ts';
import { named } from '../wording/names.ts';
import { macDescriptors } from './macos/descriptors.ts';
import { visibleDescriptors } from './visible-descriptors.ts';

/** Sandboxed helpers lower their limit to the few descriptors that they hold, on purpose. */
const MIN_LIMIT = 10;
const KEPT = 10;

export const fdProbe: Probe<DescriptorFacts> = {
  id: 'fd',
  summary: 'file descriptors',
  topics: ['fd', 'process'],
  sources: [{ platform: 'linux', collect }, macDescriptors],
  describe: ({ open, limit, processes }) => [
    `${open} open on the host, of ${limit > 2 ** 53 ? 'no limit' : limit}`,
    ...processes.slice(0, 5).map((use) => `${named(use)}: ${use.open} of ${use.limit}`),
  ],
};

function collect(context: ProbeContext): DescriptorFacts {
  const { root } = context;
  const [open = 0, , limit = 0] = rows(readText(root, '/proc/sys/fs/file-nr')).flat().map(Number);
  const limited = visibleDescriptors(context).flatMap((table) => {
    const own = table.count >= MIN_LIMIT / 2 ? readSoftLimit(root, table.process.pid, 'open files') : undefined;
    return own !== undefined && own >= MIN_LIMIT ? { table, limit: own } : [];
  });
  const kept = new Set([
    ...top(limited, (each) => each.table.count / each.limit, KEPT),
    ...top(limited, (each) => each.table.count, KEPT / 2),
  ]);
  const processes = [...kept].map(({ table, limit }) => ({
    ...table.process,
    open: table.count,
    limit,
    mostly: commonest(table),
  }));
  return { open, limit, processes };
}

function commonest({ targets }: DescriptorTable): DescriptorUse['mostly'] {
  const kinds = targets.map(([, target]) => kindOf(target));
  const folders = kinds.filter((kind) => kind.startsWith('/')).map((path) => `files in ${posix.dirname(path)}`);
  const group = [kinds, folders]
    .flatMap((names) => groupsOf(names, (name) => name).slice(0, 1))
    .find(({ length }) => length * 2 >= targets.length);
  return group && { what: group[0], count: group.length };
}

function kindOf(target: string): string {
  const kind = /^(socket|pipe):/.exec(target)?.[1];
  return kind ? `${kind}s` : target;
}
