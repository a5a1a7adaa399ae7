import type { Host, TimelineEntry, TimelineKind, TimeRange } from '@aic/plugin-sdk';
import { systemReason } from '../config/system-error.ts';
import type { Services } from '../registry/services.ts';

/** What every source knows of a range of time, oldest first. A source that fails is left out, with a warning. */
export async function mergeTimeline(
  { registry, warn }: Services,
  host: Host,
  range: TimeRange,
  kinds?: readonly TimelineKind[],
): Promise<(TimelineEntry & { source: string })[]> {
  const isWanted = (kind: TimelineKind): boolean => kinds?.includes(kind) ?? true;
  const sources = (await registry.list('timelineSources')).map(({ definition }) => definition);
  const lists = sources
    .filter((source) => source.kinds.some(isWanted))
    .map(async (source) => {
      try {
        return (await source.entries(range, host)).map((entry) => ({ ...entry, source: source.id }));
      } catch (error) {
        warn(`The timeline lacks ${source.id}: ${systemReason(error)}`);
        return [];
      }
    });
  return (await Promise.all(lists))
    .flat()
    .filter(({ at, kind }) => isWanted(kind) && new Date(at) >= range.from && new Date(at) <= range.to)
    .sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
}
