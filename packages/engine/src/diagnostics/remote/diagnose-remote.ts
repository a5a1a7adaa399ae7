import { hostname } from 'node:os';
import type { DiagnoseRequest, Facts, Fleet, Host, RemoteHost } from '@aic/plugin-sdk';
import type { Services } from '../../registry/services.ts';
import { listProbes } from '../collect/catalog.ts';
import { DEFAULT_SINCE_SECS } from '../collect/collect-facts.ts';
import { diagnoseWithChanges } from '../compare/recent-changes.ts';
import { readSymptom, type DiagnoseOptions, type Diagnosis } from '../diagnose.ts';
import { evidenceMarkdown } from '../report/evidence.ts';
import { judgeHosts } from '../report/judge.ts';
import { presentable, presentableResult } from '../report/presentable.ts';
import { runDiagnosis, type Onlooker } from '../run-diagnosis.ts';
import { count } from '@aic/plugin-sdk/terminal/amounts';
import { fleetProbes } from './fleet-probes.ts';
import { gather } from './gather.ts';
import { hostName, isLoopback, isThisHost } from './host-name.ts';
import { factsOf, resultsOf, unread } from './remote-probes.ts';
import { sharedFaults, tellShared, type SharedFault } from './shared-faults.ts';

/** With no `host`, it is about the whole fleet. */
export interface RemoteRequest extends DiagnoseRequest {
  /** Uses a fact source that knows the host, even if it is this one. */
  preferSource?: boolean;
}

type RemoteOptions = Pick<DiagnoseOptions, 'symptom' | 'sinceSecs' | 'signal'> &
  Pick<RemoteRequest, 'host' | 'preferSource'>;

/** `runDiagnosis` for a named host or the fleet. This host's own probes run only where the name is this host's. */
export function runRemoteDiagnosis(
  services: Services,
  pluginHost: Host,
  { host, preferSource, ...request }: RemoteRequest,
  onlooker?: Onlooker,
): Promise<Diagnosis> {
  return runDiagnosis(services, request, onlooker, (_, options) =>
    diagnoseRemote(services, pluginHost, { ...options, host, preferSource }),
  );
}

async function diagnoseRemote(services: Services, pluginHost: Host, options: RemoteOptions): Promise<Diagnosis> {
  const { symptom, sinceSecs = DEFAULT_SINCE_SECS, preferSource = false, signal } = options;
  const lookHere = (): Promise<Diagnosis> => diagnoseWithChanges(services, { symptom, sinceSecs, signal });
  const name = options.host === undefined ? undefined : hostName(options.host.trim());
  const isHere = name !== undefined && isThisHost(name);
  if (isHere && !preferSource && !isLoopback(name)) return lookHere();

  const gathered = await gather(services, pluginHost, { host: name, sinceSecs, signal });
  if (!gathered.hosts) {
    const sourceFailed = gathered.lack.cause !== undefined;
    if (isHere && !(preferSource && sourceFailed)) return lookHere();
    throw gathered.lack;
  }
  const [first] = gathered.hosts;
  if (isHere && !preferSource && !isElsewhere(first)) return lookHere();
  return judgeRemote(services, name ? [first] : gathered.hosts, { ...options, sinceSecs });
}

/** A monitoring server calls itself localhost too. */
function isElsewhere(remote: RemoteHost): boolean {
  const theirs = (factsOf(remote) as Facts).host?.hostname;
  return theirs !== undefined && hostName(theirs).likeness(hostname()) === 0;
}

async function judgeRemote(
  services: Services,
  found: readonly RemoteHost[],
  { host: asked, symptom: typed, sinceSecs }: RemoteOptions & { sinceSecs: number },
): Promise<Diagnosis> {
  const hosts = found.map((host) => ({ ...host, name: presentable(services, host.name) }));
  const catalog = (await listProbes(services)).map(({ definition }) => definition);
  const { symptom, topics } = await readSymptom(services, typed);
  const subjects = hosts.map((host) => ({ host: host.name, facts: factsOf(host) }));
  const findings = (await judgeHosts(services, subjects, { symptom, topics, sinceSecs })).map((finding) => ({
    ...finding,
    // The command in it must not be run here.
    suggested_followup: finding.suggested_followup && `(on ${finding.host}) ${finding.suggested_followup}`,
  }));

  const only = asked === undefined ? undefined : hosts[0];
  const results = only ? resultsOf(only, catalog) : fleetProbes(hosts, findings, catalog);
  const probes = [...results, ...unread(results, catalog)].map((result) => presentableResult(services, result));
  const diagnosis = {
    symptom: symptom || null,
    probes,
    evidence: evidenceMarkdown(probes),
    analysis: null,
    bundle: null,
  };
  const source = [...new Set(hosts.map((host) => host.source))].join(', ');
  if (only) return { ...diagnosis, host: only.name, findings, remote: { source } };
  const faults = sharedFaults(findings);
  return {
    ...diagnosis,
    host: `a fleet of ${count(hosts.length, 'host')}`,
    findings: faults.map(tellShared),
    remote: { source, fleet: fleetOf(hosts, faults), findings },
  };
}

function fleetOf(hosts: readonly RemoteHost[], faults: readonly SharedFault[]): Fleet {
  return {
    hosts: hosts.map(({ name }) => name),
    groups: faults.map((fault) => {
      const { rule_id, subject, severity, message } = tellShared(fault);
      return { rule_id, subject, severity, message, hosts: fault.map(({ host }) => host) };
    }),
  };
}
