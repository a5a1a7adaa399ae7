import { statfsSync } from 'node:fs';
import type { MountBlocks } from '@aic/plugin-sdk';
import { HOLDS_NO_FILES } from '../../diagnostics/probes/storage/disk.ts';
import { isWithin } from '../../policy/real-path.ts';
import { isLocal, isSafeToTouch, mountOf, parseMountinfo, type Mount } from '../../diagnostics/procfs/mounts.ts';
import { attempt, tryStat, tryText } from '../../diagnostics/procfs/read.ts';
import { percentOf } from '@aic/plugin-sdk/terminal/amounts';
import { RemoteMount } from './remote-mount.ts';
import type { DiskSample, Sample } from './sample.ts';

/** Every volume of a Mac's start-up disk shares this one's free space. */
const MAC_DATA = '/System/Volumes/Data';

/** The file systems that can be written, each once. */
export class DiskSampler {
  #mountinfo: string | undefined;
  #local = [MAC_DATA];
  #remote = new Map<string, RemoteMount>();
  #ownMount: string | undefined;

  constructor(private readonly cwd: string) {}

  sample(): Pick<Sample, 'disks' | 'ownMount' | 'remoteMounts'> {
    const mountinfo = tryText('/', '/proc/self/mountinfo');
    if (mountinfo !== undefined && mountinfo !== this.#mountinfo) this.#choose(parseMountinfo(mountinfo));
    this.#mountinfo = mountinfo;
    const remote = [...this.#remote.values()];
    const remoteMounts = remote.map((each) => ({ mount: each.point, answers: each.answers }));
    for (const each of remote) each.ask();
    const disks = [
      ...this.#local.flatMap((point) =>
        toDisk(
          point,
          attempt(() => statfsSync(point)),
        ),
      ),
      ...remote.flatMap(({ point, space }) => toDisk(point, space)),
    ];
    return { disks, ownMount: this.#ownMount, remoteMounts };
  }

  #choose(all: readonly Mount[]): void {
    const uppermost = [...new Map(all.map((mount) => [mount.point, mount])).values()];
    const mounts = uppermost
      .filter(({ type, point }) => !HOLDS_NO_FILES.has(type) && !isWithin(point, '/proc') && !isWithin(point, '/sys'))
      // Every other overlay is a container's, and repeats the numbers of the disk below it.
      .filter(({ type, point }) => type !== 'overlay' || point === '/')
      .sort((a, b) => b.point.length - a.point.length);
    const remote = mounts.filter((mount) => !isLocal(mount));
    const local = mounts
      .filter((mount) => isLocal(mount) && isWritable(mount) && isSafeToTouch(remote, mount.point))
      // Containers have single files, such as /etc/hosts, mounted from a disk that is not theirs.
      .filter(({ point }) => tryStat('/', point)?.isDirectory());
    // Of the mounts of one device, the last stands, which has the shortest name.
    const byDevice = new Map([...local, ...remote].map((mount) => [mount.device, mount]));
    const chosen = [...byDevice.values()];
    this.#local = chosen.filter(isLocal).map(({ point }) => point);
    this.#remote = new Map(
      chosen
        .filter((mount) => !isLocal(mount))
        .map((mount) => {
          const key = `${mount.id} ${mount.point}`;
          return [key, this.#remote.get(key) ?? new RemoteMount(mount.point, isWritable(mount))];
        }),
    );
    this.#ownMount = byDevice.get(mountOf(all, this.cwd)?.device ?? '')?.point;
  }
}

function isWritable({ options, superOptions }: Mount): boolean {
  return !options.includes('ro') && !superOptions.includes('ro');
}

function toDisk(mount: string, space: MountBlocks | undefined): DiskSample[] {
  if (!space?.blocks) return [];
  const { bsize, blocks, bfree, bavail, files, ffree } = space;
  const [usedBytes, freeBytes] = [(blocks - bfree) * bsize, bavail * bsize];
  const inodePercent = ffree <= files ? percentOf(files - ffree, files) : 0;
  return [{ mount, usedBytes, freeBytes, percent: percentOf(usedBytes, usedBytes + freeBytes), inodePercent }];
}
