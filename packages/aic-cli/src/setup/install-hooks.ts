import { existsSync, rmSync } from 'node:fs';
import { systemReason } from '@aic/engine/config/system-error';
import { readIfPresent, writePrivateFile } from '@aic/engine/store/private-files';
import { AicError } from '@aic/plugin-sdk';
import { blockFor, hookFilesFor, type CaptureSetup } from './hook-files.ts';
import { findBlocks, withBlock, withoutBlocks } from './rc-blocks.ts';
import { readRcFile, writeRcFile } from './rc-file.ts';
import { rcFile, type Shell, type Surroundings } from './shells.ts';

export interface HookChange {
  shell: Shell;
  rc_file: string;
  changed: boolean;
}

export interface HookState {
  rcFile: string;
  /** `stale`: the block or its files are the Rust tool's, another installation's, or missing. */
  state: 'installed' | 'stale' | 'absent';
  /** What to hand to `installHooks` to mend it, so that the user's choice is kept. */
  setup: CaptureSetup;
}

export function installHooks(surroundings: Surroundings, shell: Shell, setup: CaptureSetup): HookChange {
  const file = rcFile(surroundings, shell);
  const block = blockFor(shell, setup);
  const before = readRcFile(file);
  const after = withBlock(file, before, block);
  const outdated = outdatedFiles(surroundings, shell, setup);
  for (const [path, content] of outdated) writeHookFile(path, content);
  if (after !== before) writeRcFile(file, after, `Add this to it yourself:\n${withBlock(file, '', block).trimEnd()}`);
  return { shell, rc_file: file, changed: after !== before || outdated.length > 0 };
}

export function uninstallHooks(surroundings: Surroundings, shell: Shell): HookChange {
  const file = rcFile(surroundings, shell);
  const before = readRcFile(file);
  const after = withoutBlocks(file, before);
  if (after !== before) writeRcFile(file, after, "Remove the lines between aic's markers yourself.");
  const present = [...hookFilesFor(surroundings.paths, shell, 'attach').keys()].filter((path) => existsSync(path));
  for (const path of present) rmSync(path);
  return { shell, rc_file: file, changed: after !== before || present.length > 0 };
}

/** Throws an AicError if the startup file cannot be read, or its block is broken. */
export function inspectHooks(surroundings: Surroundings, shell: Shell): HookState {
  const file = rcFile(surroundings, shell);
  const text = readRcFile(file);
  const blocks = findBlocks(file, text);
  if (blocks.length === 0) return { rcFile: file, state: 'absent', setup: 'attach' };

  const holds = (setup: CaptureSetup): boolean => withBlock(file, text, blockFor(shell, setup)) === text;
  // The Rust tool's block never started a session by itself.
  const setup = blocks.some(({ name }) => name === 'hook-events')
    ? 'hook-mode'
    : holds('attach')
      ? 'attach'
      : 'no-attach';
  const isCurrent = holds(setup) && outdatedFiles(surroundings, shell, setup).length === 0;
  return { rcFile: file, state: isCurrent ? 'installed' : 'stale', setup };
}

function outdatedFiles({ paths }: Surroundings, shell: Shell, setup: CaptureSetup): [string, string][] {
  return [...hookFilesFor(paths, shell, setup)].filter(
    ([path, content]) => readIfPresent(path)?.toString() !== content,
  );
}

function writeHookFile(path: string, content: string): void {
  try {
    writePrivateFile(path, content);
  } catch (error) {
    throw new AicError('init.hook-file', `${path} cannot be written: ${systemReason(error)}.`, {
      hint: 'Check the owner of that folder, and the space on its disk.',
    });
  }
}
