import type { Host } from '@aic/plugin-sdk';
import { changeIncident } from '../store/change-incident.ts';
import { fileOf } from '../store/layout.ts';
import { protect, reveal } from '../store/protection.ts';
import type { Entry, Meta } from '../store/records.ts';
import { entriesOf, newEntries } from './entries.ts';
import { incidentRange } from './incident-range.ts';

export function rememberedCommands(host: Host, meta: Meta): Entry[] {
  return reveal(host, meta, host.store.readJsonLines(fileOf(host, meta.id, 'commands.jsonl')) as Entry[]);
}

/** A shell forgets its commands long before the post-mortem is written, so they are copied as the work goes on. */
export async function rememberCommands(host: Host, meta: Meta): Promise<void> {
  try {
    const commands = await entriesOf(host, await host.timeline(await incidentRange(host, meta), ['command']));
    if (commands.length === 0) return;
    await changeIncident(host, meta.id, async () => {
      const lines = await protect(host, meta, newEntries(commands, rememberedCommands(host, meta)));
      await host.store.appendJsonLines(fileOf(host, meta.id, 'commands.jsonl'), lines, { verbatim: true });
    });
  } catch (error) {
    host.log.warn(`Your recent commands were not kept with the incident. ${(error as Error).message}`);
  }
}
