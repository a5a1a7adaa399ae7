import { posix } from 'node:path';
import type { FileSurvey, FileUse, ProbeContext, ProcessRef } from '@aic/plugin-sdk';
import { readDescriptorInfo, readDescriptorTables, type DescriptorTable } from '../../procfs/descriptors.ts';
import { isWithin } from '../../../policy/real-path.ts';
import { isSafeToTouch, readMounts } from '../../procfs/mounts.ts';
import { attempt, tryStat } from '../../procfs/read.ts';
import { top } from '../../tally.ts';
import { surveyFiles, toFileUse } from '../../walk/survey-files.ts';
import { count, duration, size } from '@aic/plugin-sdk/terminal/amounts';
import { named } from '../../wording/names.ts';

const USUAL_SUSPECTS = ['/var/log', '/tmp', '/var/tmp', '/var/crash', '/var/cache', '/var/spool', '/var/lib'];
const MAX_OPEN_FOLDERS = 40;
/** A file left alone for longer is not watched for growth. */
const ACTIVE_SECS = 10;

interface Holder {
  process: ProcessRef;
  descriptor: number;
}

/** A bounded walk of one file system, with who writes the files that it finds and how fast they grow. */
export async function survey(
  context: ProbeContext,
  [folder, ...sameSpace]: [string, ...string[]],
  maxMs: number,
): Promise<FileSurvey> {
  const { root } = context;
  const mounts = attempt(() => context.shared(readMounts)) ?? [];
  const open = holdersByPath(attempt(() => context.shared(readDescriptorTables)) ?? []);
  const writerOf = (path: string): ProcessRef | undefined =>
    open.get(path)?.findLast(({ process, descriptor }) => readDescriptorInfo(root, process.pid, descriptor).writable)
      ?.process;

  // On a disk too large to walk in time, the culprit is most often beside a file that is open.
  const inUse = new Set([...open.keys()].filter((path) => isWithin(path, folder)).map((path) => posix.dirname(path)));
  const device = tryStat(root, folder)?.dev;
  const likely = [...new Set([...[...inUse].slice(0, MAX_OPEN_FOLDERS), ...USUAL_SUSPECTS])].filter(
    (path) =>
      path !== folder && isWithin(path, folder) && isSafeToTouch(mounts, path) && tryStat(root, path)?.dev === device,
  );
  const found = surveyFiles(root, folder, { mounts, maxMs }, [...likely, ...sameSpace]);

  const files = [...new Set([...found.largest, ...found.recent])];
  for (const file of files) file.writer = writerOf(file.path);
  await measureGrowth(
    context,
    files.filter((file) => file.modified_secs_ago <= ACTIVE_SECS),
  );
  return { ...found, recent: top(found.recent, (file) => file.growth_bytes_per_sec ?? 0) };
}

export function describeFile({
  path,
  bytes,
  growth_bytes_per_sec: growth = 0,
  writer,
  modified_secs_ago,
}: FileUse): string {
  const change = growth > 0 ? `growing ${size(growth)}/s` : `modified ${duration(modified_secs_ago)} ago`;
  return `${size(bytes)}  ${path}, ${change}${writer ? `, written by ${named(writer)}` : ''}`;
}

export function describeSurvey({ root, complete, crowded }: FileSurvey, files: readonly FileUse[]): string[] {
  return [
    `below ${root}${complete ? '' : ' (walked in part)'}:`,
    ...files.map(describeFile),
    ...(crowded ? [`most entries: ${count(crowded.files, 'entry', 'entries')} in ${crowded.path}`] : []),
  ];
}

function holdersByPath(tables: readonly DescriptorTable[]): Map<string, Holder[]> {
  const open = new Map<string, Holder[]>();
  for (const { process, targets } of tables) {
    for (const [descriptor, path] of targets) {
      if (!path.startsWith('/')) continue;
      const holders = open.get(path) ?? [];
      holders.push({ process, descriptor });
      open.set(path, holders);
    }
  }
  return open;
}

async function measureGrowth(context: ProbeContext, files: readonly FileUse[]): Promise<void> {
  if (files.length === 0) return;
  const { before, after, secs } = await context.sampleTwice(() =>
    files.map(({ path, bytes }) => {
      const stats = tryStat(context.root, path);
      return stats ? toFileUse(path, stats).bytes : bytes;
    }),
  );
  for (const [index, file] of files.entries()) {
    file.bytes = after[index] ?? file.bytes;
    file.growth_bytes_per_sec = Math.max(0, file.bytes - (before[index] ?? 0)) / secs;
  }
}
