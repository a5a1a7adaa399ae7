import { dirname, join, relative } from 'node:path';
import type { Machine } from '@aic/plugin-sdk';
import { attempt } from '../../../diagnostics/procfs/read.ts';

const MAX_WORKSPACES = 300;

export interface Workspace {
  name: string;
  /** From the repository's root. */
  folder: string;
  scripts: string[];
}

interface Manifest {
  name?: unknown;
  scripts?: object;
  workspaces?: string[] | { packages?: string[] };
}

/** The workspaces of the nearest package.json. Only patterns of the forms `app` and `packages/*` are followed. */
export function listWorkspaces(machine: Machine): Workspace[] {
  const file = machine.findUp('package.json');
  if (file === undefined) return [];
  const root = dirname(file);
  const read = (folder: string): Manifest | undefined =>
    attempt(() => JSON.parse(machine.read(join(folder, 'package.json'))?.trim() ?? '') as Manifest);
  const listed = read(root)?.workspaces;
  const inYaml = [...(machine.read(join(root, 'pnpm-workspace.yaml')) ?? '').matchAll(/^ *- ['"]?([\w./*-]+)/gm)];
  const patterns = (Array.isArray(listed) ? listed : listed?.packages) ?? inYaml.map(([, pattern = '']) => pattern);

  const folders = patterns.flatMap((pattern) => {
    const parent = join(root, pattern.replace(/\*+$/, ''));
    return pattern.endsWith('*') ? machine.list(parent).map((name) => join(parent, name)) : [parent];
  });
  return folders.slice(0, MAX_WORKSPACES).flatMap((folder) => {
    const { name, scripts = {} } = read(folder) ?? {};
    return typeof name === 'string' ? [{ name, folder: relative(root, folder), scripts: Object.keys(scripts) }] : [];
  });
}
