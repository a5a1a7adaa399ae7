import { readFileSync } from 'node:fs';

export interface ProcessFacts {
  name: string;
  parent: number;
  group: number;
  /** The pid of the session's leader. */
  session: number;
  /** The device number of the controlling terminal; 0 with none. */
  terminal: number;
  /** In ticks since boot. With the pid, it names a process for good. */
  startedAt: number;
}

/** Undefined where there is no `/proc`, or no such process. */
export function processFacts(pid: number | 'self'): ProcessFacts | undefined {
  let stat: string;
  try {
    stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
  } catch {
    return undefined;
  }
  // The program's name comes before these fields, in parentheses, and may hold anything.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const field = (index: number): number => Number(fields[index]);
  const name = stat.slice(stat.indexOf('(') + 1, stat.lastIndexOf(')'));
  return { name, parent: field(1), group: field(2), session: field(3), terminal: field(4), startedAt: field(19) };
}
