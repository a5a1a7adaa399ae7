import { existsSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import type { Host } from '@aic/plugin-sdk';
import { isAccepted, type WebhookEvent } from './event.ts';
import { eventsIn, logFiles, parseEvents, type LogFiles } from './read-log.ts';

export const ROTATE_AT_BYTES = 2 ** 20;
const ARCHIVE_BYTES = 2 ** 20;

/** Redacts the events and writes them. Only an accepted alert's wait for the disk, so that a storm does not. */
export async function appendEvents(host: Host, events: readonly WebhookEvent[]): Promise<void> {
  if (events.length === 0) return;
  const files = logFiles(host);
  await host.store.withLock(files.lock, async () => {
    if ((statSync(files.current, { throwIfNoEntry: false })?.size ?? 0) >= ROTATE_AT_BYTES) await rotate(host, files);
    await host.store.appendJsonLines(files.current, events, { durable: events.some(isAccepted) });
  });
}

export function removeEvents(host: Host, isDoomed: (event: WebhookEvent) => boolean): Promise<void> {
  const { archive, previous, current, lock } = logFiles(host);
  return host.store.withLock(lock, async () => {
    for (const file of [archive, previous, current]) {
      const kept = eventsIn(host, file).filter((event) => !isDoomed(event));
      if (kept.length === 0) rmSync(file, { force: true });
      else await host.store.writeText(file, kept.map(lineOf).join(''), { verbatim: true });
    }
  });
}

/** A storm fills a file in seconds, so accepted alerts move on to an archive, where it cannot push them out. */
async function rotate(host: Host, { current, previous, archive }: LogFiles): Promise<void> {
  const lines: string[] = [];
  for (const event of parseEvents(textOf(previous))) if (isAccepted(event)) lines.push(lineOf(event));
  if (lines.length > 0) {
    const all = Buffer.from(textOf(archive) + lines.join(''));
    const start = all.length > ARCHIVE_BYTES ? all.indexOf('\n', -ARCHIVE_BYTES) + 1 : 0;
    await host.store.writeText(archive, all.toString('utf8', start), { verbatim: true });
  }
  renameSync(current, previous);
}

function textOf(file: string): string {
  return existsSync(file) ? readFileSync(file, 'utf8') : '';
}

function lineOf(event: WebhookEvent): string {
  return `${JSON.stringify(event)}\n`;
}
