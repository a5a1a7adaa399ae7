import { readdirSync, rmSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { AicError, isAicError, type Host } from '@aic/plugin-sdk';
import { readSettings, type Settings } from '../settings.ts';
import { linesFromEnd, readSnapshots, storeFile, storeFolder, type Line } from './read.ts';
import { timeOf, type Snapshot } from './record.ts';

/** Every open chat has a monitor, and so may aicd, and they all see the same fault. */
const SAME_ALERT_MS = 60_000;

/** Returns once the snapshot is on disk. The old ones go only after that, so that a crash or a full disk costs none. */
export async function saveSnapshot(host: Host, snapshot: Snapshot): Promise<void> {
  const settings = await readSettings(host);
  try {
    await locked(host, async () => {
      if (isAlreadyRecorded(host, snapshot)) return;
      await append(host, snapshot);
      await rewrite(host, (lines) => retained(lines, settings)).catch((error: unknown) =>
        host.log.warn(`Old snapshots could not be removed: ${(error as Error).message}.`),
      );
    });
  } catch (error) {
    if (isAicError(error)) throw error;
    throw new AicError('snapshot.not-saved', `The snapshot could not be saved: ${(error as Error).message}.`, {
      hint: `Earlier ones are intact. Check that ${storeFolder(host)} can be written and has room.`,
      cause: error,
    });
  }
}

/** Damaged lines go too, since their age cannot be known. */
export function removeSnapshots(host: Host, isDoomed: (snapshot: Snapshot) => boolean): Promise<void> {
  return locked(host, () => rewrite(host, (lines) => lines.filter(({ snapshot }) => snapshot && !isDoomed(snapshot))));
}

/** The lock has a file of its own, because a rewrite replaces the other. */
function locked(host: Host, work: () => Promise<void>): Promise<void> {
  const folder = storeFolder(host);
  return host.store.withLock(join(folder, '.lock'), () => {
    // Left by a writer that was killed before its rename.
    for (const name of readdirSync(folder)) if (/^snapshots\.jsonl\..+\.tmp$/.test(name)) rmSync(join(folder, name));
    return work();
  });
}

function isAlreadyRecorded(host: Host, snapshot: Snapshot): boolean {
  const { alert } = snapshot;
  if (!alert) return false;
  return readSnapshots(host, new Date(timeOf(snapshot) - SAME_ALERT_MS)).some(
    (other) =>
      Math.abs(timeOf(other) - timeOf(snapshot)) < SAME_ALERT_MS &&
      other.alert?.resource === alert.resource &&
      other.alert.to === alert.to,
  );
}

async function append(host: Host, snapshot: Snapshot): Promise<void> {
  const file = storeFile(host);
  const sizeNow = (): number => statSync(file, { throwIfNoEntry: false })?.size ?? 0;
  const size = sizeNow();
  try {
    await host.store.appendJsonLines(file, [snapshot]);
  } catch (error) {
    // Half a line would keep the last of the disk's space.
    if (sizeNow() > size) truncateSync(file, size);
    throw error;
  }
}

/** `choose` is given the lines newest first. */
async function rewrite(host: Host, choose: (lines: Line[]) => Line[]): Promise<void> {
  const lines = [...linesFromEnd(host)];
  const kept = choose(lines);
  if (kept.length === 0) rmSync(storeFile(host), { force: true });
  else if (kept.length < lines.length) {
    const content = kept.reverse().map(({ text }) => `${text}\n`);
    await host.store.writeText(storeFile(host), content.join(''), { verbatim: true });
  }
}

/** Counts by the file's order and not by the clock, which may have been set back. The newest always stays. */
function retained(lines: readonly Line[], { keep, maxAgeMs }: Settings): Line[] {
  const kept: Line[] = [];
  let count = 0;
  for (const line of lines) {
    if (count === keep) break;
    if (line.snapshot && count > 0 && Date.now() - timeOf(line.snapshot) > maxAgeMs) continue;
    kept.push(line);
    if (line.snapshot) count++;
  }
  return kept;
}
