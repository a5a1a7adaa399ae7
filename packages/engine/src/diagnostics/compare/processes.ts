import type { Change, ProcessInfo } from '@aic/plugin-sdk';
import { groupsOf, sum } from '../tally.ts';
import { count, duration, percent, size } from '@aic/plugin-sdk/terminal/amounts';
import { named } from '../wording/names.ts';
import { change } from './kinds.ts';
import { isPassing } from './passing-processes.ts';
import { match, type Comparer, type Span } from './span.ts';

const MIN_GROWTH_BYTES = 40 * 1024 ** 2;
/** Growth by this much counts, however large the process was. */
const LARGE_GROWTH_BYTES = 1024 ** 3;
const MIN_GROWTH_SHARE = 0.25;
const MIN_MORE_PROCESSES = 10;
const MIN_MORE_DESCRIPTORS = 200;
const [IDLE_PERCENT, BUSY_PERCENT, BUSY_CPU_SECS] = [20, 70, 3];

/** The processes of one program. */
type Family = readonly ProcessInfo[];

export const compareProcesses: Comparer = (span) => {
  const [before, after] = [span.before.process?.processes, span.after.process?.processes];
  if (!before || !after) return [];
  const [earlier, later] = [familiesOf(before), familiesOf(after)];
  return [...new Map([...earlier, ...later])].flatMap(([program, [{ name, script }]]) => {
    const [then, now] = [earlier.get(program) ?? [], later.get(program) ?? []];
    const subject = script === undefined ? name : `${name} ${script}`;
    return [...turnover(subject, then, now, span), ...(span.restarted ? [] : strain(subject, then, now))];
  });
};

export const compareDescriptors: Comparer = ({ before, after, restarted }) => {
  const { kept } = match(before.fd?.processes, after.fd?.processes, named);
  return kept
    .filter(([then, now]) => !restarted && now.open >= Math.max(2 * then.open, then.open + MIN_MORE_DESCRIPTORS))
    .map(([then, { name, pid, open, limit }]) =>
      change('descriptors.grew', name, `${then.open} → ${open} open files of ${limit} (pid ${pid})`),
    );
};

function familiesOf(processes: Family): Map<string, [ProcessInfo, ...ProcessInfo[]]> {
  return new Map(groupsOf(processes, programOf).map((family) => [programOf(family[0]), family]));
}

function programOf({ name, script, uid, unit }: ProcessInfo): string {
  return JSON.stringify([name, script, uid, unit]);
}

/** Goes by the heads of a family, since a server replaces its workers all day. */
function turnover(subject: string, then: Family, now: Family, { restarted }: Span): Change[] {
  const { added, removed } = restarted
    ? { added: then.length > 0 ? [] : now, removed: now.length > 0 ? [] : then }
    : match(then, now, ({ pid }) => String(pid));
  const [came, went] = [headsAmong(added, now), headsAmong(removed, then)];
  const age = duration(Math.min(...came.map(({ age_secs }) => age_secs)));
  if (came.length > 0 && went.length > 0)
    return [change('process.restarted', subject, `${pidsOf(went)} → ${pidsOf(came)}, up ${age}`)];
  if (came.length > 0)
    return [change('process.added', subject, `${pidsOf(came)}, ${size(memoryOf(added))}, up ${age}`)];
  return went.length > 0 ? [change('process.removed', subject, `was ${pidsOf(went)}, ${size(memoryOf(removed))}`)] : [];
}

function headsAmong(some: Family, family: Family): Family {
  const pids = new Set(family.map(({ pid }) => pid));
  return some.filter((each) => !pids.has(each.ppid) && !isPassing(each));
}

function strain(subject: string, then: Family, now: Family): Change[] {
  const changes: Change[] = [];
  if (then.length > 0 && now.length >= Math.max(2 * then.length, then.length + MIN_MORE_PROCESSES))
    changes.push(change('process.multiplied', subject, `${then.length} → ${now.length} processes`));
  const { kept } = match(then, now, ({ pid }) => String(pid));
  // One process may leak among large ones that do not, or each worker a little.
  const leaking = kept.filter(([was, is]) => hasGrown(was.rss_bytes, is.rss_bytes));
  const suspects = leaking.length > 0 ? leaking : kept;
  const [earlier, later] = [suspects.map(([each]) => each), suspects.map(([, each]) => each)];
  if (hasGrown(memoryOf(earlier), memoryOf(later))) {
    const detail = `${size(memoryOf(earlier))} → ${size(memoryOf(later))} (${pidsOf(later)})`;
    changes.push(change('process.grew', subject, detail));
  }
  for (const [was, is] of kept) {
    if (
      was.cpu_percent <= IDLE_PERCENT &&
      is.cpu_percent >= BUSY_PERCENT &&
      is.cpu_secs - was.cpu_secs >= BUSY_CPU_SECS
    )
      changes.push(
        change('process.busy', subject, `${percent(was.cpu_percent)} → ${percent(is.cpu_percent)} CPU (pid ${is.pid})`),
      );
    if (was.state !== 'T' && is.state === 'T' && !isPassing(is))
      changes.push(change('process.paused', subject, `pid ${is.pid} was stopped by a signal`));
  }
  return changes;
}

function hasGrown(was: number, is: number): boolean {
  return is - was >= Math.min(LARGE_GROWTH_BYTES, Math.max(MIN_GROWTH_BYTES, was * MIN_GROWTH_SHARE));
}

function memoryOf(family: Family): number {
  return sum(family, ({ rss_bytes }) => rss_bytes);
}

function pidsOf(family: Family): string {
  return family.length > 3
    ? count(family.length, 'process', 'processes')
    : `pid ${family.map(({ pid }) => pid).join(', ')}`;
}
