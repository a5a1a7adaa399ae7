import { readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { GitRepository } from '@aic/plugin-sdk';
import { attempt } from '../../diagnostics/procfs/read.ts';
import { findUp, readStart } from './files.ts';

const MAX_PACKED_BYTES = 4 * 1024 * 1024;

/** Read from git's files: running git would also run whatever the repository's config names. */
export function gitFacts(cwd: string): GitRepository | undefined {
  const dotGit = findUp(cwd, '.git');
  if (dotGit === undefined) return undefined;
  const root = dirname(dotGit);
  const gitDir = resolve(root, /^gitdir: (.+)/.exec(readStart(dotGit) ?? '')?.[1] ?? '.git');
  const common = resolve(gitDir, readStart(join(gitDir, 'commondir'))?.trim() ?? '.');

  const packed = captures(readStart(join(common, 'packed-refs'), MAX_PACKED_BYTES), /^\w+ (refs\/.+)$/gm);
  const refs = [...new Set([...looseRefs(common, 'refs'), ...packed])];
  const below = (prefix: string): string[] =>
    refs.filter((ref) => ref.startsWith(prefix) && !ref.endsWith('/HEAD')).map((ref) => ref.slice(prefix.length));
  return {
    root,
    gitDir,
    branch: captures(readStart(join(gitDir, 'HEAD')), /^ref: refs\/heads\/(.+)/g)[0],
    branches: below('refs/heads/'),
    tags: below('refs/tags/'),
    remotes: captures(readStart(join(common, 'config')), /^[ \t]*\[remote "(.+)"\]/gm),
    remoteBranches: below('refs/remotes/'),
  };
}

function looseRefs(gitDir: string, folder: string): string[] {
  return (attempt(() => readdirSync(join(gitDir, folder), { withFileTypes: true })) ?? []).flatMap((entry) =>
    entry.isDirectory() ? looseRefs(gitDir, `${folder}/${entry.name}`) : [`${folder}/${entry.name}`],
  );
}

function captures(text: string | undefined, pattern: RegExp): string[] {
  return [...(text ?? '').matchAll(pattern)].map((match) => match[1] ?? '');
}
