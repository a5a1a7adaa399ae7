import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { AicError } from '@aic/plugin-sdk';
import type { Context } from '../config/context.ts';
import type { SandboxSettings } from '../config/sections/sandbox.ts';
import { workspaceConfig } from '../policy/workspace-config.ts';
import { findWorkspace, isWritableWorkspace } from '../policy/workspace.ts';
import { mergeSettings, resolveSettings, type Settings } from './settings.ts';

/** What the flags of `aic sandbox` ask for. */
export interface SandboxRequest extends SandboxSettings {
  /** The workspace, and the folder that the command runs in. */
  workdir?: string;
  profileFiles?: string[];
}

/** The sandbox for a command of the user's own. */
export interface OwnSandbox {
  context: Context;
  workspace: string;
  settings: Settings;
}

/** Adds up the config, the workspace's `.aic.toml`, the flags and the profile files. */
export async function ownSandbox(outer: Context, request: SandboxRequest): Promise<OwnSandbox> {
  const [workdir] = resolveSettings(outer, { add_dirs: [request.workdir ?? ''] }, outer.cwd).add_dirs;
  if (workdir !== undefined && !(existsSync(workdir) && statSync(workdir).isDirectory())) {
    throw missing(`--workdir ${workdir} is not a folder.`);
  }
  const moved = { ...outer, cwd: workdir ?? outer.cwd };
  const context = { ...moved, config: workspaceConfig(moved) };
  const workspace = workdir ?? findWorkspace(context.cwd);

  const flags = resolveSettings(context, request, outer.cwd);
  const absent = [...flags.add_dirs, ...flags.add_dirs_ro].find((path) => !existsSync(path));
  if (absent !== undefined) throw missing(`${absent} does not exist, so it cannot be added to the sandbox.`);
  const files = await Promise.all(
    (request.profileFiles ?? []).map(async (file) =>
      (await import('./profile-file.ts')).readProfileFile(context, resolve(outer.cwd, file)),
    ),
  );

  const settings = mergeSettings([resolveSettings(context, context.config.sandbox, workspace), flags, ...files]);
  if (settings.enable.includes('workspace-write') && !isWritableWorkspace(workspace, context.paths.home)) {
    context.warn(
      `The workspace ${workspace} is or holds your home, so it stays read-only. Name a folder with --workdir.`,
    );
  }
  return { context, workspace, settings };
}

function missing(message: string): AicError {
  return new AicError('sandbox.no-folder', message, { hint: 'Check the path, or make the folder first.', exitCode: 2 });
}
