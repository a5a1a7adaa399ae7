import { AicError, type Probe } from '@aic/plugin-sdk';
import { nearNames } from '../../config/nearest-name.ts';
import type { Registered } from '../../registry/registry.ts';
import type { Services } from '../../registry/services.ts';

/** aic's probes and the plugins'. A plugin's probe of the wrong shape is left out, with a warning. */
export async function listProbes({ registry }: Services): Promise<Registered<Probe>[]> {
  return (await registry.list('probes')).filter(({ plugin, definition }) => {
    const { id, summary, topics, sources } = definition as Partial<Record<keyof Probe, unknown>>;
    if (
      typeof summary === 'string' &&
      Array.isArray(topics) &&
      topics.every((topic) => typeof topic === 'string') &&
      Array.isArray(sources)
    )
      return true;
    registry.reportProblem(plugin ?? 'aic', `its probe ${String(id)} needs a summary, topics and sources`);
    return false;
  });
}

export function findProbe(catalog: readonly Registered<Probe>[], id: string): Registered<Probe> {
  const found = catalog.find(({ definition }) => definition.id === id);
  if (found) return found;
  const [near] = nearNames(
    id,
    catalog.map(({ definition }) => definition.id),
  );
  throw new AicError('probe.unknown', `There is no probe "${id}".`, {
    hint: `${near ? `Did you mean ${near}? ` : ''}aic probes list shows them all.`,
    exitCode: 2,
  });
}
