import type { Probe, ProbeContext } from '@aic/plugin-sdk';
import { askInfo } from './ask-info.js';
import { describeServer, serverOf, type Server } from './server.js';

export const redisProbe: Probe<Server[]> = {
  id: 'redis',
  summary: 'Redis servers',
  topics: ['redis', 'cache', 'memory', 'oom'],
  sources: [{ collect }],
  describe: (servers) => servers.map(describeServer),
};

async function collect(context: ProbeContext): Promise<Server[]> {
  const listed = context.config('redis.servers');
  const addresses = Array.isArray(listed) ? listed.map(String) : await localServers(context);
  // Any user can call a process redis-server, so the password goes only to servers that the config names.
  const password = Array.isArray(listed) ? process.env.REDISCLI_AUTH : undefined;

  const failures: string[] = [];
  const answers = addresses.map(async (address) => {
    try {
      return [serverOf(address, await askInfo(address, password))];
    } catch (error) {
      failures.push(`${address}: ${(error as Error).message}`);
      return [];
    }
  });
  const servers = (await Promise.all(answers)).flat();
  if (servers.length === 0) context.giveUp('unavailable', failures.join('; ') || 'no Redis server listens here');
  for (const failure of failures) context.missed(failure);
  return servers;
}

/** One address for each redis-server that aic's own `ports` probe saw. */
async function localServers(context: ProbeContext): Promise<string[]> {
  const byProcess = new Map<number, string>();
  for (const { protocol, address, port, owner } of (await context.factsOf('ports'))?.listeners ?? []) {
    if (protocol !== 'tcp' || !owner?.name.startsWith('redis-server') || byProcess.has(owner.pid)) continue;
    const host = { '0.0.0.0': '127.0.0.1', '*': '127.0.0.1', '::': '::1' }[address] ?? address;
    byProcess.set(owner.pid, host.includes(':') ? `[${host}]:${port}` : `${host}:${port}`);
  }
  return [...byProcess.values()];
}
