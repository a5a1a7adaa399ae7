import type { Change, Container, Unit } from '@aic/plugin-sdk';
import { count, duration } from '@aic/plugin-sdk/terminal/amounts';
import { change } from './kinds.ts';
import { match, type Comparer, type Span } from './span.ts';

/** Units of logins, of single connections and of single commands, and those that D-Bus starts on demand. */
const PASSING_UNIT =
  /^(?:user@|user-runtime-dir@|session-|run-|[\w-]*getty@|[\w-]+@\d+-|systemd-(?:hostnamed|timedated|localed|coredump@)|packagekit\.|fwupd\.)/;
/** "Up 5 minutes". Where Docker says "About an hour" or "Less than a second", nothing is concluded. */
const UP_FOR = /^Up (\d+) (second|minute|hour|day)/;
const UNIT_SECS: Partial<Record<string, number>> = { second: 1, minute: 60, hour: 3600, day: 86_400 };

export const compareUnits: Comparer = ({ before, after, restarted }) => {
  const [earlier, later] = [before, after].map(({ units }) => units?.units.filter(isLasting));
  const { added, removed, kept } = match(earlier, later, ({ name }) => name);
  return [
    ...added.map(arrival),
    ...removed.filter((unit) => !isFailing(unit)).map(({ name }) => change('unit.stopped', name, 'no longer running')),
    ...kept.flatMap(([then, now]): Change | [] => {
      if (isFailing(then) !== isFailing(now)) return arrival(now);
      const restarts = now.restarts - then.restarts;
      if (restarted || (restarts <= 0 && (!then.pid || !now.pid || then.pid === now.pid))) return [];
      const how =
        restarts > 0 ? `${count(restarts, 'time')} by systemd` : `pid ${then.pid ?? ''} → pid ${now.pid ?? ''}`;
      return change('unit.restarted', now.name, `${how}, ${duration(now.changed_secs_ago)} earlier`);
    }),
  ];
};

export const compareContainers: Comparer = (span) => {
  const { before, after } = span;
  const { added, removed, kept } = match(before.docker_ps?.containers, after.docker_ps?.containers, ({ name }) => name);
  return [
    ...added.flatMap((now): Change | [] => {
      if (isUp(now)) return change('container.started', now.name, `${now.image}, ${now.status}`);
      return now.exit?.code ? change('container.stopped', now.name, now.status) : [];
    }),
    ...removed.filter(isUp).map(({ name, image }) => change('container.removed', name, `was running ${image}`)),
    ...kept.flatMap(([then, now]) => containerChange(then, now, span) ?? []),
  ];
};

/** A timer's job is `activating` for as long as it runs. */
function isLasting(unit: Unit): boolean {
  return (
    isFailing(unit) || (unit.state === 'active' && unit.name.endsWith('.service') && !PASSING_UNIT.test(unit.name))
  );
}

function isFailing({ state, sub_state }: Unit): boolean {
  return state === 'failed' || sub_state.startsWith('auto-restart');
}

function arrival(unit: Unit): Change {
  const { name, result, exit, changed_secs_ago } = unit;
  const when = `${duration(changed_secs_ago)} earlier`;
  if (!isFailing(unit)) return change('unit.started', name, when);
  const how = exit && ['exit-code', 'signal'].includes(result) ? `${exit.by} ${exit.number}` : result;
  return change('unit.failed', name, `ended with ${how}, ${when}`);
}

function containerChange(then: Container, now: Container, { secs, restarted }: Span): Change | undefined {
  const { name, status } = now;
  if (isUp(then) && !isUp(now)) return change('container.stopped', name, status);
  if (then.image !== now.image && then.id !== now.id)
    return change('container.image-changed', name, `${then.image} → ${now.image}`);
  if (!isUp(now)) return undefined;
  if (!isUp(then)) return change('container.started', name, `${now.image}, ${status}`);
  if (now.unhealthy && !then.unhealthy) return change('container.unhealthy', name, status);
  if (!restarted && (then.id !== now.id || longestUp(now) < secs + shortestUp(then)))
    return change('container.restarted', name, status);
  return then.unhealthy && !now.unhealthy ? change('container.healthy', name, status) : undefined;
}

function isUp({ state }: Container): boolean {
  return state === 'running';
}

/** Docker rounds its figure, and a probe takes a moment, so each bound has two steps to spare. */
function longestUp({ status }: Container): number {
  const [, amount, unit = ''] = UP_FOR.exec(status) ?? [];
  return (Number(amount) + 2) * (UNIT_SECS[unit] ?? NaN) + 10;
}

function shortestUp({ status }: Container): number {
  const [, amount = '0', unit = ''] = UP_FOR.exec(status) ?? [];
  return Math.max(0, Number(amount) - 2) * (UNIT_SECS[unit] ?? 0);
}
