import { createHash } from 'node:crypto';
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { requirePlugin } from '../plugin-package.ts';
import type { PluginSource } from './plugin-source.ts';
import { runNpm, runTool, type Staging } from './run-tool.ts';
import { unpack } from './unpack.ts';

/**
 * Puts the package's files in `root`, and returns what pins them: a tarball's hash or a commit. Folders and
 * repositories do not go through npm, some versions of which run their `prepare` script whatever they are told.
 */
export async function fetchPackage(staging: Staging, source: PluginSource, root: string): Promise<string | null> {
  switch (source.kind) {
    case 'shipped':
    case 'tarball':
      return fromTarball(source.path, root);
    case 'folder': {
      // Before copying what may be a whole project that was named by mistake.
      requirePlugin(source.path);
      const left = ['node_modules', '.git'].map((name) => join(source.path, name));
      cpSync(`${source.path}/`, root, { recursive: true, dereference: true, filter: (path) => !left.includes(path) });
      return null;
    }
    case 'git': {
      await runTool(staging, 'git', ['clone', '--quiet', '--', source.url, root]);
      if (source.ref) await runTool(staging, 'git', ['-C', root, 'checkout', '--quiet', source.ref, '--']);
      const commit = await runTool(staging, 'git', ['-C', root, 'rev-parse', 'HEAD']);
      rmSync(join(root, '.git'), { recursive: true });
      return `commit:${commit}`;
    }
    case 'download':
    case 'registry': {
      // From the user's own cache, npm would answer for a registry that is down, and an update would seem done.
      const cache = join(staging.folder, 'npm-cache');
      const args = ['pack', '--no-json', `--cache=${cache}`, '--fetch-retries=0', '--', source.wanted];
      const tarball = join(staging.folder, await runNpm(staging, args));
      const digest = fromTarball(tarball, root);
      for (const path of [tarball, cache]) rmSync(path, { recursive: true });
      return digest;
    }
  }
}

function fromTarball(tarball: string, root: string): string {
  unpack(tarball, root);
  return `sha256:${createHash('sha256').update(readFileSync(tarball)).digest('hex')}`;
}
