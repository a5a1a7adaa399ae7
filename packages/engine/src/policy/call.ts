import { absolutePath } from './real-path.ts';
import type { Scope } from './scope.ts';
import type { Read } from './verdict.ts';

/** One program's call, as its checks see it. They add what they find that it reads. */
export class Call {
  readonly reads: Read[] = [];
  /** Each flag that was given, with its values. */
  options = new Map<string, string[]>();
  operands: string[] = [];
  recursive = false;
  /** Where its relative paths start: an option such as git's `-C` moves it. */
  cwd: string;

  constructor(
    readonly scope: Scope,
    readonly args: string[],
    /** Whether its stdin is a pipe or a file. */
    readonly piped: boolean,
  ) {
    this.cwd = scope.cwd;
  }

  has(...flags: string[]): boolean {
    return flags.some((flag) => this.options.has(flag));
  }

  values(...flags: string[]): string[] {
    return flags.flatMap((flag) => this.options.get(flag) ?? []);
  }

  absolute(path: string): string {
    // The link would otherwise be followed to aic's own folder.
    return absolutePath(path.replace(/^\/proc\/(?:thread-)?self\/cwd(?=\/|$)/, '.'), this.cwd);
  }
}
