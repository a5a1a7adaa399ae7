import type { Context } from '../config/context.ts';
import { SecretPaths } from './secret-paths.ts';
import { findWorkspace } from './workspace.ts';

/** What the stages of one line share. Most lines name no path, so the file system is asked only on demand. */
export class Scope {
  /** The words that a glob produced, as against those that were written out. */
  readonly globbed = new Set<string>();
  /** How many more folder entries the line's globs may look at. */
  globBudget = 50_000;
  /** The quoted command lines that have been looked into. A substitution is both a word and a line that holds it. */
  readonly nested = new Set<string>();
  /** How many more quoted command lines, as in `sh -c`, may be looked into. */
  nestingBudget = 64;
  readonly #secretByPath = new Map<string, boolean>();
  #secrets: SecretPaths | undefined;
  #workspace: string | undefined;

  constructor(
    readonly context: Context,
    readonly line: string,
    public cwd: string,
  ) {}

  get secrets(): SecretPaths {
    return (this.#secrets ??= new SecretPaths(this.context));
  }

  /** A word is asked about once for each command that could hold it, and each answer costs system calls. */
  isSecret(path: string): boolean {
    const answer = this.#secretByPath.get(path) ?? this.secrets.has(path);
    this.#secretByPath.set(path, answer);
    return answer;
  }

  get workspace(): string {
    return (this.#workspace ??= findWorkspace(this.context.cwd));
  }
}
