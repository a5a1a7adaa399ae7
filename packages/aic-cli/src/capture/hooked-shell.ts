import { existsSync, readlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Context } from '@aic/engine/config/context';
import { existingRuntimeFolders } from '@aic/engine/store/runtime-folder';
import { processFacts } from './process-facts.ts';

export interface HookedShell {
  pid: number;
  /** Its files are named by this and a suffix: `.spool`, `.kept` and `.fix`. */
  files: string;
}

/** The nearest shell above this process that has aic's hooks loaded. */
export function hookedShell({ env, paths }: Context): HookedShell | undefined {
  const files = env.AIC_SHELL_FILES ?? '';
  const pid = /^\/.*\/shell-(\d+)$/s.exec(files)?.[1];
  if (pid === undefined) return undefined;
  const isOwn = existingRuntimeFolders({ ...paths, runtimeCandidates: [dirname(files)] }).length > 0;
  return isOwn ? { pid: Number(pid), files } : undefined;
}

/** The shell whose language the user is typing, which need not be their login shell. */
export function shellProgram(context: Context): string {
  const shell = hookedShell(context);
  const link = shell && `/proc/${shell.pid}/exe`;
  const running = link && existsSync(link) ? readlinkSync(link) : '';
  return /\/(?:ba|z|fi)sh[-\d.]*$/.test(running) ? running : context.env.SHELL || '/bin/sh';
}

/**
 * Whether the user typed this job into some other shell, which has no hooks: one started from `shell`, or a tmux pane's.
 * The last command that `shell` knows of is then not the user's last.
 */
export function isTypedElsewhere(shell: HookedShell): boolean {
  const self = processFacts('self');
  if (!self?.terminal) return false;
  if (self.terminal !== processFacts(shell.pid)?.terminal) return true;
  for (let pid = self.parent; pid !== shell.pid;) {
    const ancestor = processFacts(pid);
    if (!ancestor) return false;
    // An interactive shell leads a process group, and gives each job another.
    if (ancestor.group !== self.group) return ancestor.group === pid && /sh$/.test(ancestor.name);
    pid = ancestor.parent;
  }
  return false;
}
