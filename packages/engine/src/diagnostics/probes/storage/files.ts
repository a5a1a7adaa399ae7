import type { FileFacts, Filesystem, Probe, ProbeContext } from '@aic/plugin-sdk';
import { isSafeToTouch, readMounts } from '../../procfs/mounts.ts';
import { attempt } from '../../procfs/read.ts';
import { DEFAULT_THRESHOLD } from '../../thresholds.ts';
import { top } from '../../tally.ts';
import { inodePercent, isFillingFast, usedPercent } from './fullness.ts';
import { describeSurvey, survey } from './survey.ts';

const WALK_MS = 1500;
/** For a disk that is walked only because the symptom speaks of disks. */
const GLANCE_MS = 300;
const MAX_WALKED = 5;

export const filesProbe: Probe<FileFacts> = {
  id: 'files',
  summary: 'the largest and fastest-growing files of full disks',
  topics: ['disk'],
  sources: [{ collect }],
  describe: ({ surveys }) =>
    surveys.flatMap((found) => {
      const growing = found.recent.filter((file) => file.growth_bytes_per_sec);
      return describeSurvey(found, [...new Set([...growing, ...found.largest.slice(0, 5)])]);
    }),
};

async function collect(context: ProbeContext): Promise<FileFacts> {
  const disk = (await context.factsOf('disk')) ?? context.giveUp('unavailable', 'the disks could not be listed');
  const mounts = attempt(() => context.shared(readMounts)) ?? [];
  const writable = top(
    disk.filesystems.filter(({ read_only }) => !read_only),
    usedPercent,
  );
  const isWalkable = ({ mount, type }: Filesystem): boolean =>
    isSafeToTouch(mounts, mount) && !/nfs|smb|afp|dav|fuse/.test(type);
  const troubled = writable.filter(
    (each) =>
      usedPercent(each) >= (context.threshold('disk.full') ?? DEFAULT_THRESHOLD) ||
      inodePercent(each) >= (context.threshold('disk.inodes') ?? DEFAULT_THRESHOLD) ||
      isFillingFast(each),
  );
  const glance = troubled.length === 0 && context.topics.includes('disk');
  const chosen = glance ? writable.filter(isWalkable).slice(0, 1) : troubled.filter(isWalkable).slice(0, MAX_WALKED);
  for (const { mount } of troubled.filter((each) => !chosen.includes(each))) context.missed(`${mount} was not walked`);

  const maxMs = glance ? GLANCE_MS : WALK_MS / chosen.length;
  const surveys = chosen.map(({ mount, also_at = [] }) => {
    // Inside a container, the volumes and the root share a disk that none of them shows whole.
    const whole = mounts.some(({ point, subtree, type }) => point === mount && subtree === '/' && type !== 'overlay');
    return survey(context, [mount, ...(whole ? [] : also_at.filter((path) => isSafeToTouch(mounts, path)))], maxMs);
  });
  return { surveys: await Promise.all(surveys) };
}
