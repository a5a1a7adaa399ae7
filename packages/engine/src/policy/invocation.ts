import { basename } from 'node:path';
import type { Scope } from './scope.ts';

/** An expanded command, before a rule has given its words a meaning. */
export interface Invocation {
  /** The program's name, without its folder. */
  name: string;
  argv: string[];
  scope: Scope;
  /** Whether its stdin is a pipe or a file. */
  piped: boolean;
}

export function invocationOf(argv: string[], scope: Scope, piped: boolean): Invocation {
  return { name: basename(argv[0] ?? ''), argv, scope, piped };
}
