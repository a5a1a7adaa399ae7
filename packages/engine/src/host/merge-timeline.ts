import type { Host, TimelineEntry, TimelineKind, TimeRange } from '@aic/plugin-sdk';
import { within } from '../config/deadlines.ts';
import { systemReason } from '../config/system-error.ts';
import type { Services } from '../registry/services.ts';

const SOURCE_SECS = 10;

/** What every source knows of a range of time, oldest first. A source that fails or hangs is left out, with a warning. */
export async function mergeTimeline(
  { registry, warn }: Services,
  host: Host,
  range: TimeRange,
  kinds?: readonly TimelineKind[],
): Promise<(TimelineEntry & { source: string })[]> {
  const isWanted = (kind: TimelineKind): boolean => kinds?.includes(kind) ?? true;
  const sources = (await registry.list('timelineSources')).map(({ definition }) => definition);
  const lists = sources.map(async (source) => {
    try {
      if (!source.kinds.some(isWanted)) return [];
      return (await within(SOURCE_SECS, source.entries(range, host))).map((entry) => ({ ...entry, source: source.id }));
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
