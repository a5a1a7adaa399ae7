import type { Invocation, Machine } from '@aic/plugin-sdk';
import { readScript } from '../shell/script-file.ts';

const SHELL = /(?:^|\/)(?:ba|da|z|k)?sh$/;
const MAX_BYTES = 32 * 1024;

/** The shell script that a command runs, as `./ci.sh` and `bash ci.sh` do. One that is too long is not read. */
export function ownScript(
  machine: Machine,
  command: Invocation | undefined,
): { path: string; text: string } | undefined {
  if (!command) return undefined;
  const byShell = SHELL.test(command.program);
  const path = (byShell ? command.verb : command.name)?.value;
  if (path === undefined || (!byShell && !path.includes('/'))) return undefined;
  if ((machine.stat(path)?.bytes ?? Infinity) > MAX_BYTES) return undefined;
  const text = byShell || SHELL.test(readScript(machine, path)?.interpreter ?? '') ? machine.read(path) : undefined;
  return text === undefined ? undefined : { path, text };
}
