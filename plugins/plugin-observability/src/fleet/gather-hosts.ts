import { isAicError, type AicError, type FactRequest, type Host, type Reading, type RemoteHost } from '@aic/plugin-sdk';
import type { Backend } from '../backends/backend.ts';
import { Client } from '../backends/client.ts';
import { clip } from '../wording.ts';
import { findTarget, listTargets, type Target } from './inventory.ts';
import { machineReaders } from './machine-readers.ts';
import { measure } from './measures.ts';
import type { ScrapeFacts } from './own-facts.ts';
import { scopeOf, type Reader, type Scope } from './reader.ts';
import { serviceReaders } from './service-readers.ts';
import { storageReaders } from './storage-readers.ts';

const READERS = [...machineReaders, ...storageReaders, ...serviceReaders];
/** Room for the mounts of some ten thousand hosts. */
const MAX_BYTES = 96 * 2 ** 20;

/** Hosts' facts from node-exporter metrics: one query for the inventory and one for each reader, however many hosts. */
export async function gatherHosts(
  host: Host,
  backends: readonly Backend[],
  request: FactRequest,
): Promise<RemoteHost[]> {
  const clients = backends.map((backend) => new Client(host, backend, { signal: request.signal, maxBytes: MAX_BYTES }));
  const inventories = await Promise.all(clients.map((client) => listTargets(client).catch(asResult)));
  const failures = inventories.filter(isAicError);
  const known = withoutReplicas(inventories.flatMap((each) => (isAicError(each) ? [] : each.targets)));
  const wanted = request.host ? [findTarget(known, request.host) ?? []].flat() : known;
  if (failures[0] && wanted.length === 0) throw failures[0];

  const doubts = inventories.flatMap((each) => (isAicError(each) ? [each.message] : each.warnings));
  const missed = doubts.length > 0 && !request.host ? `hosts may be missing: ${doubts.join('; ')}` : undefined;
  const scope = scopeOf(request.host && wanted[0]?.instance, request.sinceSecs);
  const lists = clients.map(async (client) => {
    const targets = wanted.filter((target) => target.client === client);
    const readers = targets.some(({ up }) => up) ? READERS : [];
    const lookups = await Promise.all(readers.map((reader) => runReader(client, reader, scope)));
    return targets.map(({ instance, up }): RemoteHost => {
      const source = client.backend.name;
      const facts: ScrapeFacts = { up, backend: source };
      const scrape = { id: 'scrape', facts, missed, lines: [`node exporter is ${up ? 'up' : 'down'} in ${source}`] };
      // What is left of a host that is down is no longer true.
      const readings = up ? lookups.flatMap((lookup) => lookup(instance) ?? []) : [];
      return { name: instance, source, readings: [scrape, ...readings] };
    });
  });
  return (await Promise.all(lists)).flat();
}

/** A reader that fails costs only its own facts. */
async function runReader(
  client: Client,
  reader: Reader,
  scope: Scope,
): Promise<(instance: string) => Reading | undefined> {
  const { id } = reader;
  const measured = await measure(client, reader.expressions(scope), reader.by).catch(asResult);
  if (isAicError(measured)) return () => ({ id, error: measured.message });
  const missed =
    measured.warnings.length > 0 ? clip(client.host.forTerminal(measured.warnings.join('; ')), 300) : undefined;
  return (instance) => {
    const [first, ...others] = measured.hosts.get(instance) ?? [];
    const found = first && reader.read([first, ...others]);
    return found && { id, missed, ...found };
  };
}

/** Two servers that scrape the same host count it once, and as up if either reaches it. */
function withoutReplicas(targets: readonly Target[]): Target[] {
  const byHost = new Map<string, Target>();
  const named = new Set(targets.filter(({ aliases }) => aliases.length > 0).map(({ instance }) => instance));
  for (const target of targets) {
    // A server that has never reached a host does not know its name.
    if (!target.up && target.aliases.length === 0 && named.has(target.instance)) continue;
    // Networks apart may reuse an address.
    const key = [target.instance, ...new Set(target.aliases.toSorted())].join(' ');
    if (!byHost.get(key)?.up) byHost.set(key, target);
  }
  return [...byHost.values()];
}

function asResult(error: unknown): AicError {
  if (isAicError(error)) return error;
  throw error;
}
