import type { DeletedFile, DeletedFileFacts, Probe, ProbeContext } from '@aic/plugin-sdk';
import { readDescriptorInfo } from '../../procfs/descriptors.ts';
import { isLocal, readMounts, type Mount } from '../../procfs/mounts.ts';
import { attempt, tryStat } from '../../procfs/read.ts';
import { top } from '../../tally.ts';
import { size } from '@aic/plugin-sdk/terminal/amounts';
import { named } from '../../wording/names.ts';
import { visibleDescriptors } from '../visible-descriptors.ts';

const DELETED = ' (deleted)';
const KEPT = 200;

export const deletedFilesProbe: Probe<DeletedFileFacts> = {
  id: 'deleted_files',
  summary: 'deleted files that are still open',
  topics: ['disk'],
  sources: [{ platform: 'linux', collect }],
  describe: ({ files }) => files.slice(0, 5).map(describeDeleted),
};

export function describeDeleted({ path, bytes, holders }: DeletedFile): string {
  const held = holders.slice(0, 3).map((holder) => `${named(holder)} as descriptor ${holder.descriptor}`);
  return `${size(bytes)}  ${path}, deleted, held by ${held.join(' and ')}${holders.length > 3 ? ' and others' : ''}`;
}

function collect(context: ProbeContext): DeletedFileFacts {
  const { root } = context;
  const mounts = context.shared(readMounts);
  const byId = new Map(mounts.map((mount) => [mount.id, mount]));
  const files = new Map<string, DeletedFile>();

  for (const { process, targets } of visibleDescriptors(context)) {
    let theirs: Mount[] | undefined;
    for (const [descriptor, target] of targets) {
      if (!target.endsWith(DELETED) || target.startsWith('/memfd:')) continue;
      const { mountId = -1 } = readDescriptorInfo(root, process.pid, descriptor);
      // A container or a hardened service has its own mounts, of the same devices.
      const mount =
        byId.get(mountId) ??
        (theirs ??= attempt(() => readMounts(root, process.pid)) ?? []).find(({ id }) => id === mountId);
      const ours = mount && isLocal(mount) ? mounts.find(({ device }) => device === mount.device) : undefined;
      const stats = ours && tryStat(root, `/proc/${process.pid}/fd/${descriptor}`);
      if (!ours || !stats?.isFile() || stats.nlink > 0 || stats.blocks === 0) continue;

      const key = `${stats.dev}:${stats.ino}`;
      const path = target.slice(0, -DELETED.length);
      const file = files.get(key) ?? { path, bytes: stats.blocks * 512, mount: ours.point, holders: [] };
      if (file.holders.at(-1)?.pid !== process.pid) file.holders.push({ ...process, descriptor });
      files.set(key, file);
    }
  }
  return { files: top(files.values(), ({ bytes }) => bytes, KEPT) };
}
