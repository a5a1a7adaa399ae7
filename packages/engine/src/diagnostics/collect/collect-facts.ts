import type { Services } from '../../registry/services.ts';
import { findProbe, listProbes } from './catalog.ts';
import { Collection } from './collection.ts';
import { CouldNotLook, type ProbeResult } from './probe-result.ts';
import { gatedRunner, type RunProgram } from './run-program.ts';

/** Leaves room for starting and reporting inside the ten seconds that a run may take. */
const DEADLINE_MS = 7500;
export const DEFAULT_SINCE_SECS = 3600;

export interface CollectOptions {
  /** Without this: every ordinary probe, and the deep ones of `topics`. */
  ids?: readonly string[];
  /** With `ids`, the topics of those probes unless given. */
  topics?: readonly string[];
  /** Deep probes to run whatever the topics. */
  alsoIds?: readonly string[];
  sinceSecs?: number;
  signal?: AbortSignal;
  deadlineMs?: number;
  /** A recorded host, to stand in for this one. */
  host?: { root: string; platform: string; run: RunProgram };
}

/** Runs probes side by side. One that fails or outlasts the deadline gives a result that says so. */
export async function collectFacts(services: Services, options: CollectOptions = {}): Promise<ProbeResult[]> {
  const { ids, alsoIds = [], sinceSecs = DEFAULT_SINCE_SECS, signal, deadlineMs = DEADLINE_MS } = options;
  const catalog = await listProbes(services);
  const asked = ids?.map((id) => findProbe(catalog, id).definition);
  const topics = options.topics ?? asked?.flatMap((probe) => probe.topics) ?? [];
  const probes =
    asked ??
    catalog
      .map(({ definition }) => definition)
      .filter(
        (probe) => !probe.deep || alsoIds.includes(probe.id) || probe.topics.some((topic) => topics.includes(topic)),
      );

  signal?.throwIfAborted();
  const ended = new AbortController();
  const end = (): void => ended.abort();
  const deadline = new Promise<never>((_, reject) => {
    ended.signal.addEventListener('abort', () => reject(new CouldNotLook('timeout', 'it did not finish in time')));
  });
  deadline.catch(() => undefined);
  const timer = setTimeout(end, deadlineMs);
  signal?.addEventListener('abort', end);

  const host = options.host ?? { root: '/', platform: process.platform, run: gatedRunner(services, ended.signal) };
  const collection = new Collection(services, { catalog, ...host, sinceSecs, topics, deadline, signal: ended.signal });
  const results = await Promise.all(probes.map(({ id }) => collection.resultOf(id)));
  clearTimeout(timer);
  signal?.removeEventListener('abort', end);
  end();
  signal?.throwIfAborted();
  return results;
}
