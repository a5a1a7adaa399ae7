import type { Finding, Probe, RemoteHost } from '@aic/plugin-sdk';
import type { ProbeResult } from '../collect/probe-result.ts';
import { groupsOf } from '../tally.ts';
import { count } from '@aic/plugin-sdk/terminal/amounts';
import { resultsOf } from './remote-probes.ts';

const HOSTS_SHOWN = 10;
const LINES_EACH = 3;

/** One result for each probe: how many hosts it saw, and what it saw on those where it led to a finding. */
export function fleetProbes(
  hosts: readonly RemoteHost[],
  findings: readonly Finding[],
  catalog: readonly Probe[],
): ProbeResult[] {
  const results = hosts.flatMap((host) => resultsOf(host, catalog).map((result) => ({ host: host.name, result })));
  return groupsOf(results, ({ result }) => result.id).map((all) => {
    const { result: sample } = all[0];
    const seen = all.filter(({ result }) => result.status === 'ok');
    const faulty = new Set(findings.filter(({ probe_id }) => probe_id === sample.id).map(({ host }) => host));
    const shown = seen.filter(({ host }) => faulty.has(host)).slice(0, HOSTS_SHOWN);
    return {
      ...sample,
      status: seen.length > 0 ? 'ok' : sample.status,
      detail: [...new Set(all.flatMap(({ result }) => result.detail ?? []))].join('; ') || null,
      facts: undefined,
      lines: [
        `read on ${seen.length} of ${count(hosts.length, 'host')}, with findings on ${faulty.size}`,
        ...shown.flatMap(({ host, result }) => result.lines.slice(0, LINES_EACH).map((line) => `${host}: ${line}`)),
      ],
    };
  });
}
