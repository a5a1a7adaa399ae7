import { existsSync } from 'node:fs';
import type { Context } from '@aic/engine/config/context';
import { systemReason } from '@aic/engine/config/system-error';
import { writePrivateFile } from '@aic/engine/store/private-files';
import { hookedShell } from './hooked-shell.ts';

/**
 * Has the user's own shell run `command` at its next prompt, or put it there to be edited. Returns false if it cannot:
 * the shell has no hooks, or aic was started by a script, which would not wait for that prompt.
 */
export function handToShell(context: Context, command: string, { edit }: { edit: boolean }): boolean {
  const shell = hookedShell(context);
  if (!shell || !existsSync(`${shell.files}.fix`)) return false;
  if (process.ppid !== shell.pid && String(process.ppid) !== context.env.AIC_SHELL_PIPE) return false;
  try {
    // A leading space would hide it from the history.
    writePrivateFile(`${shell.files}.fix`, `${edit ? 'edit' : 'run'}\n${command.trim()}`, { durable: false });
    return true;
  } catch (error) {
    context.debug(`The fix could not be handed to the shell: ${systemReason(error)}`);
    return false;
  }
}
