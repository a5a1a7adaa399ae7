import type { DeletedFile, Facts, FileSurvey, Filesystem, FileUse, RuleFinding } from '@aic/plugin-sdk';
import { describeDeleted } from '../../probes/storage/deleted-files.ts';
import { describeFile } from '../../probes/storage/survey.ts';
import { groupsOf, sum, top } from '../../tally.ts';
import { count, size } from '@aic/plugin-sdk/terminal/amounts';
import { named } from '../../wording/names.ts';
import { shellWord } from '@aic/plugin-sdk/terminal/shell-word';
import { blame, blameThing, identify, restart } from '../culprits.ts';

/** A file smaller than this share of the used space is not why a disk is full. */
const TELLING_SHARE = 0.05;

export type SpaceCulprit = Pick<RuleFinding, 'culprit' | 'followup' | 'confidence'> & {
  because?: string;
  bytes: number;
};

/** What takes a file system's space, as the end of a sentence. */
export function findSpaceCulprit(facts: Facts, filesystem: Filesystem): SpaceCulprit {
  const { mount, used_bytes, available_bytes } = filesystem;
  const found = surveyOf(facts, filesystem);
  const [largest] = found?.largest ?? [];
  const [growing] = found?.recent.filter((file) => file.growth_bytes_per_sec) ?? [];
  const deleted = blameDeleted(facts, filesystem);
  const isTelling = (bytes: number): boolean => bytes >= used_bytes * TELLING_SHARE;

  if (deleted && isTelling(deleted.bytes) && deleted.bytes * 2 >= (largest?.bytes ?? 0)) return deleted;
  if (growing && (isTelling(growing.bytes) || (growing.growth_bytes_per_sec ?? 0) * 600 > available_bytes))
    return blameFile(facts, growing);
  const folder = found?.heaviest;
  if (folder && isTelling(folder.bytes) && folder.bytes > 3 * (largest?.bytes ?? 0) && folder.files > 3) {
    const detail = `${size(folder.bytes)} in ${count(folder.files, 'file')}`;
    return {
      bytes: folder.bytes,
      because: `${folder.path} holds ${detail}`,
      culprit: blameThing(folder.path, detail),
      followup: `Remove what is no longer needed there: ls -lhS ${shellWord(folder.path)} | head`,
    };
  }
  if (largest && isTelling(largest.bytes)) return blameFile(facts, largest);
  if (found?.complete && (folder?.bytes ?? 0) === 0) {
    return {
      bytes: 0,
      because: 'no file in it accounts for that, so a deleted one is probably still open',
      followup: `Find who holds it, as root: lsof -a +L1 ${shellWord(mount)}`,
    };
  }
  return { bytes: 0, followup: `See what takes the space: du -xh -d 2 ${shellWord(mount)} | sort -h | tail` };
}

export function spaceEvidence(facts: Facts, filesystem: Filesystem): string[] {
  const { mount, used_bytes, available_bytes, type, source } = filesystem;
  const found = surveyOf(facts, filesystem);
  const growing = found?.recent.filter((file) => file.growth_bytes_per_sec).slice(0, 2) ?? [];
  const matters = ({ bytes }: { bytes: number }): boolean => bytes >= used_bytes / 1000;
  const files = [...growing, ...(found?.largest.filter(matters).slice(0, 3) ?? [])];
  return [
    `${size(used_bytes)} used, ${size(available_bytes)} free (${source === type ? type : `${type} on ${source}`})`,
    ...deletedOn(facts, filesystem).filter(matters).slice(0, 2).map(describeDeleted),
    ...new Set(files.map(describeFile)),
    ...(found && !found.complete ? [`only part of ${mount} could be walked`] : []),
  ];
}

/** The process that holds the most deleted space on a file system. */
export function blameDeleted(facts: Facts, filesystem: Filesystem): SpaceCulprit | undefined {
  const byHolder = groupsOf(deletedOn(facts, filesystem), ({ holders }) => holders[0]?.pid);
  const [files] = top(byHolder, (group) => sum(group, ({ bytes }) => bytes));
  const holder = files?.[0].holders[0];
  if (!holder) return undefined;
  const bytes = sum(files, (file) => file.bytes);
  const [{ path }] = files;
  const what = files.length > 1 ? `${files.length} deleted files, such as ${path},` : `a deleted file, ${path},`;
  const truncate = `truncate -s 0 /proc/${holder.pid}/fd/${holder.descriptor}`;
  return {
    bytes,
    because: `${size(bytes)} is ${what} still held by ${identify(facts, holder)}`,
    culprit: blame(holder, `holds the deleted ${path} as descriptor ${holder.descriptor}`),
    followup: `To free it, ${restart(facts, holder)}, or discard its content through descriptor ${holder.descriptor}: ${truncate}`,
  };
}

export function surveyOf(facts: Facts, { mount }: Filesystem): FileSurvey | undefined {
  return facts.files?.surveys.find(({ root }) => root === mount);
}

function deletedOn(facts: Facts, { mount, also_at = [] }: Filesystem): DeletedFile[] {
  return facts.deleted_files?.files.filter((file) => file.mount === mount || also_at.includes(file.mount)) ?? [];
}

function blameFile(facts: Facts, { path, bytes, writer, growth_bytes_per_sec: growth }: FileUse): SpaceCulprit {
  const rate = growth ? ` and growing by ${size(growth)}/s` : '';
  const look = `ls -lh ${shellWord(path)}`;
  return {
    bytes,
    because: `${path} is ${size(bytes)}${rate}${writer ? `, written by ${identify(facts, writer)}` : ''}`,
    culprit: writer ? blame(writer, `writes ${path}`) : blameThing(path, `${size(bytes)}${rate}`),
    followup: writer
      ? `See why ${named(writer)} writes so much. Rotate or empty the file, since deleting it while open frees nothing: ${look}`
      : `Move, compress or remove it if it is not needed: ${look}`,
  };
}
