import type { Culprit, Facts, ProcessInfo, ProcessRef } from '@aic/plugin-sdk';
import { groupsOf, sum, top } from '../tally.ts';
import { named } from '../wording/names.ts';
import { shellWord } from '@aic/plugin-sdk/terminal/shell-word';

export function infoOf(facts: Facts, pid: number): ProcessInfo | undefined {
  return facts.process?.processes.find((each) => each.pid === pid);
}

export function processesIn(facts: Facts, pids: readonly number[]): ProcessInfo[] {
  const wanted = new Set(pids);
  return facts.process?.processes.filter(({ pid }) => wanted.has(pid)) ?? [];
}

/** `java (pid 412)`, with its script, unit or container where it has one. */
export function identify(facts: Facts, process: ProcessRef): string {
  const { script, unit, container } = infoOf(facts, process.pid) ?? {};
  const home = unit ?? (container && `container ${containerName(facts, container)}`);
  return `${named(process)}${script ? ` running ${script}` : ''}${home ? ` in ${home}` : ''}`;
}

export function blame({ pid, name }: ProcessRef, detail: string): Culprit {
  return { pid, name, detail };
}

/** For a file, a mount, a unit or a container. */
export function blameThing(name: string, detail: string): Culprit {
  return { pid: null, name, detail };
}

/** `restart java`, with the command where it is known who runs it. */
export function restart(facts: Facts, { pid, name }: ProcessRef): string {
  const { unit, container } = infoOf(facts, pid) ?? {};
  if (unit) return `restart ${name} (systemctl restart ${shellWord(unit)})`;
  const known = facts.docker_ps?.containers.find(({ id }) => id === container);
  return known ? `restart ${name} (docker restart ${shellWord(known.name)})` : `restart ${name}`;
}

export interface Consumer {
  /** The one that uses the most. */
  process: ProcessInfo;
  /** How many of that name there are, and what they use together. */
  count: number;
  amount: number;
  /** Of all that have that name, the heaviest first. */
  pids: number[];
}

/** The programs that use the most of something. Forty workers of one server count as one consumer. */
export function consumers(processes: readonly ProcessInfo[], amountOf: (process: ProcessInfo) => number): Consumer[] {
  const users = top(
    processes.filter((process) => amountOf(process) > 0),
    amountOf,
  );
  const groups = groupsOf(users, ({ name, script }) => `${name} ${script ?? ''}`).map((group) => {
    const amount = sum(group, amountOf);
    const alone = amountOf(group[0]) >= amount * 0.75;
    const share = alone ? { count: 1, amount: amountOf(group[0]) } : { count: group.length, amount };
    return { process: group[0], pids: group.map(({ pid }) => pid), ...share };
  });
  return top(groups, ({ amount }) => amount, 3);
}

/** Its use of CPU, and a hair more for wanting some, so that one which got none still counts as a consumer. */
export function cpuDemand({ cpu_percent, busy_threads }: ProcessInfo): number {
  return cpu_percent + busy_threads / 100;
}

export function describeConsumer(facts: Facts, { process, count }: Consumer): string {
  return `${identify(facts, process)}${count > 1 ? `, with ${count - 1} more of that name,` : ''}`;
}

/** Inside a container the machine's counters include other people's work, which is no fault of this host. */
export function isContained(facts: Facts): boolean {
  return facts.host?.container !== undefined;
}

function containerName(facts: Facts, id: string): string {
  return facts.docker_ps?.containers.find((container) => container.id === id)?.name ?? id;
}
