import { dirname } from 'node:path';
import type { Machine } from '@aic/plugin-sdk';
import { attempt } from '../../../diagnostics/procfs/read.ts';

export const PACKAGE_MANAGERS = ['npm', 'pnpm', 'yarn', 'bun'];

const LOCK_FILES = { 'package-lock.json': 'npm', 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun' };

export interface NodeProject {
  root: string;
  dependencies: string[];
  /** Those that no node_modules here or above holds. */
  missing: string[];
  /** The one that the lock file belongs to, if it is installed. */
  manager: string | undefined;
}

export function nodeProject(machine: Machine): NodeProject | undefined {
  const file = machine.findUp('package.json');
  const manifest = attempt(
    () => JSON.parse(machine.read(file ?? '')?.trim() ?? '') as Record<string, object | undefined> | null,
  );
  if (file === undefined || !manifest) return undefined;
  const dependencies = Object.keys({ ...manifest.dependencies, ...manifest.devDependencies });
  const manager = Object.entries(LOCK_FILES).find(([lock]) => machine.findUp(lock))?.[1] ?? 'npm';
  return {
    root: dirname(file),
    dependencies,
    // Yarn's Plug'n'Play has no node_modules.
    missing: machine.findUp('.pnp.cjs') ? [] : dependencies.filter((name) => !machine.findUp(`node_modules/${name}`)),
    manager: machine.which(manager) === undefined ? undefined : manager,
  };
}
