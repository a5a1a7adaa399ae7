import { spawnSync } from 'node:child_process';
import { accessSync, constants, existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Context } from '@aic/engine/config/context';

export const SHELLS = ['bash', 'zsh', 'fish'] as const;
export type Shell = (typeof SHELLS)[number];
export type Surroundings = Pick<Context, 'env' | 'paths'>;

/** The user's login shell, if aic has hooks for it. */
export function userShell({ env }: Surroundings): Shell | undefined {
  return SHELLS.find((shell) => basename(env.SHELL ?? '').startsWith(shell));
}

export function rcFile(surroundings: Surroundings, shell: Shell): string {
  const { home, configDir } = surroundings.paths;
  if (shell === 'bash') return join(home, '.bashrc');
  if (shell === 'fish') return join(dirname(configDir), 'fish', 'config.fish');
  return join(zshFolder(surroundings) || home, '.zshrc');
}

/** The file that a login bash reads, if it does not go on to `.bashrc`. macOS and ssh start login shells. */
export function loginFileWithoutBashrc({ paths }: Surroundings): string | undefined {
  const files = ['.bash_profile', '.bash_login', '.profile'].map((name) => join(paths.home, name));
  const read = files.find(isReadable);
  if (read === undefined) return process.platform === 'darwin' ? files[0] : undefined;
  return /bashrc|\.profile/.test(readFileSync(read, 'latin1').replace(/^\s*#.*/gm, '')) ? undefined : read;
}

/** Script that runs `lines` if `file` can be read. `file` is already quoted. */
export function ifReadable(shell: Shell, file: string, lines: readonly string[]): string[] {
  const body = lines.map((line) => `  ${line}`);
  return shell === 'fish' ? [`if test -r ${file}`, ...body, 'end'] : [`if [ -r ${file} ]; then`, ...body, 'fi'];
}

export function quote(shell: Shell, text: string): string {
  return `'${shell === 'fish' ? text.replace(/['\\]/g, '\\$&') : text.replaceAll("'", `'\\''`)}'`;
}

/** `~/.zshenv` often sets ZDOTDIR without exporting it, and then only zsh can say what it is. */
function zshFolder({ env, paths }: Surroundings): string | undefined {
  if (env.ZDOTDIR || !existsSync(join(paths.home, '.zshenv'))) return env.ZDOTDIR;
  const asked = spawnSync('zsh', ['-c', "print -rn -- $'\\0'$ZDOTDIR"], { env, encoding: 'utf8', timeout: 5000 });
  return asked.status === 0 ? asked.stdout.split('\0').at(-1) : undefined;
}

function isReadable(file: string): boolean {
  try {
    accessSync(file, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}
