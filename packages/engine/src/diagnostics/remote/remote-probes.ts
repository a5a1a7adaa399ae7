import type { Probe, Reading, RemoteHost } from '@aic/plugin-sdk';
import type { ProbeResult } from '../collect/probe-result.ts';

export function factsOf({ readings }: RemoteHost): Record<string, unknown> {
  return Object.fromEntries(readings.flatMap((reading) => ('facts' in reading ? [[reading.id, reading.facts]] : [])));
}

/** A host's readings as the results of probes. */
export function resultsOf({ readings }: RemoteHost, catalog: readonly Probe[]): ProbeResult[] {
  return readings.map((reading) =>
    resultOf(
      reading,
      catalog.find(({ id }) => id === reading.id),
    ),
  );
}

/** The probes that would have run on the host itself, so that silence about them is not taken for health. */
export function unread(results: readonly ProbeResult[], catalog: readonly Probe[]): ProbeResult[] {
  return catalog
    .filter((probe) => !probe.deep && !results.some(({ id }) => id === probe.id))
    .map((probe) => ({ ...resultOf({ id: probe.id, error: 'not in the metrics' }, probe), status: 'unavailable' }));
}

function resultOf(reading: Reading, probe: Probe | undefined): ProbeResult {
  const named = { id: reading.id, plugin: null, summary: probe?.summary ?? reading.id, duration_ms: 0 };
  if ('error' in reading) return { ...named, status: 'error', detail: reading.error, facts: undefined, lines: [] };
  const { facts, missed = null, lines = probe?.describe?.(facts) ?? [JSON.stringify(facts)] } = reading;
  return { ...named, status: 'ok', detail: missed, facts, lines };
}
