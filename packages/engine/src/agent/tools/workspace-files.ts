import { constants } from 'node:fs';
import { open, readlink, realpath, type FileHandle } from 'node:fs/promises';
import { relative } from 'node:path';
import type { Context } from '../../config/context.ts';
import { absolutePath, isWithin, realPath } from '../../policy/real-path.ts';
import { SecretPaths } from '../../policy/secret-paths.ts';
import { workspaceConfig } from '../../policy/workspace-config.ts';
import { resolveSettings } from '../../sandbox/settings.ts';
import { IgnoreRules } from './ignore-rules.ts';

/** What the file tools may see: the workspace and the added folders, less secrets and what git ignores. */
export class WorkspaceFiles {
  readonly #context: Context;
  readonly #secrets: SecretPaths;
  readonly #denied: readonly string[];
  readonly #roots: readonly { root: string; rules: IgnoreRules }[];

  constructor(outer: Context, workspace: string) {
    const context = (this.#context = { ...outer, config: workspaceConfig(outer) });
    const { add_dirs, add_dirs_ro, deny } = resolveSettings(context, context.config.sandbox, workspace);
    this.#secrets = new SecretPaths(context);
    this.#denied = deny;
    this.#roots = [workspace, ...add_dirs, ...add_dirs_ro].map((root) => ({ root, rules: new IgnoreRules(root) }));
  }

  /** Where a path that the model wrote really leads. Throws if that is out of bounds. */
  resolve(path: string, isFolder: boolean): string {
    const { cwd, paths } = this.#context;
    const written = absolutePath(
      path.replace(/^~(?=\/|$)/, () => paths.home),
      cwd,
    );
    const real = realPath(written);
    const reason = this.#secrets.has(written) ? SECRET : this.whyHidden(real, isFolder);
    if (reason) throw new Error(`${path} ${reason}`);
    return real;
  }

  /** Takes a path with no link in it. */
  whyHidden(real: string, isFolder: boolean): string | undefined {
    if (this.#secrets.has(real) || this.#denied.some((denied) => isWithin(real, denied))) return SECRET;
    const owner = this.#roots.find(({ root }) => isWithin(real, root));
    if (!owner) return `is outside the workspace, ${this.#roots[0]?.root ?? ''}. ${ELSEWHERE}`;
    return owner.rules.ignores(real, isFolder) ? `is ignored by git. ${ELSEWHERE}` : undefined;
  }

  /** The check is made again on the file that was opened, since a link can be swapped in after the first. */
  async withFile<T>(real: string, read: (file: FileHandle, bytes: number) => Promise<T>): Promise<T> {
    // Without O_NONBLOCK, opening a FIFO would wait for a writer.
    const file = await open(
      real,
      constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW | constants.O_NOCTTY,
    );
    try {
      const opened = await (process.platform === 'linux' ? readlink(`/proc/self/fd/${file.fd}`) : realpath(real));
      if (opened !== real) throw new Error(`${this.shown(real)} was moved while it was being opened.`);
      const stats = await file.stat();
      if (!stats.isFile()) throw new Error(`${this.shown(real)} is not a regular file.`);
      return await read(file, stats.size);
    } finally {
      await file.close();
    }
  }

  /** As the model can give it back. */
  shown(real: string): string {
    return relative(realPath(this.#context.cwd), real) || '.';
  }
}

const SECRET = 'is a secret path, which aic never reads.';
const ELSEWHERE = 'Use run_command for it, if this chat has that.';
