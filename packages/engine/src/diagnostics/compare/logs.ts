import type { Change } from '@aic/plugin-sdk';
import { KEPT_PATTERNS } from '../probes/logs/logs.ts';
import { count, duration, size } from '@aic/plugin-sdk/terminal/amounts';
import { change } from './kinds.ts';
import { match, type Comparer } from './span.ts';

export const compareLogs: Comparer = ({ before, after }) => {
  const earlier = before.logs?.patterns ?? [];
  // A full list was cut short, so a pattern no commoner than its rarest may have been there all along.
  const hidden = earlier.length < KEPT_PATTERNS ? 0 : Math.min(...earlier.map((each) => each.count));
  return match(before.logs?.patterns, after.logs?.patterns, ({ source, pattern }) => `${source} ${pattern}`)
    .added.filter((each) => each.count > hidden)
    .map((each) => change('log.new-pattern', each.source, `${each.count}× ${each.example}`));
};

export const compareKernelLog: Comparer = ({ before, after, secs }) => {
  const [then, now] = [before.kernel_log, after.kernel_log];
  const kills = match(then?.oom_kills, now?.oom_kills, ({ pid, name }) => `${pid} ${name}`).added;
  const errors = match(then?.errors, now?.errors, ({ kind, subject = '' }) => `${kind} ${subject}`).added;
  const isSince = ({ secs_ago }: { secs_ago: number }): boolean => secs_ago <= secs + 1;
  const logged = kills
    .filter(isSince)
    .map(({ name, pid, rss_bytes, secs_ago }) =>
      change('process.oom-killed', name, `pid ${pid}, at ${size(rss_bytes)}, ${duration(secs_ago)} earlier`),
    );
  // The groups' counters are all that an ordinary user can see.
  const counted = match(before.cgroups?.groups, after.cgroups?.groups, ({ folder }) => folder).kept.flatMap(
    ([was, is]): Change | [] => {
      const more = (is.oom_kills?.count ?? 0) - (was.oom_kills?.count ?? 0);
      return more > 0 ? change('process.oom-killed', is.path, `${count(more, 'kill')} in this group`) : [];
    },
  );
  return [
    ...(logged.length > 0 ? logged : counted),
    ...errors.filter(isSince).map(({ kind, subject, text }) => change('kernel.error', subject ?? kind, text)),
  ];
};
