import { accessSync, constants, statSync } from 'node:fs';
import { basename, delimiter, join, resolve } from 'node:path';
import type { Environment } from '@aic/engine/config/paths';
import { AicError } from '@aic/plugin-sdk';
import type { SessionOptions } from '../options.ts';

export interface ShellCommand {
  argv: [string, ...string[]];
  env: Environment;
}

export function findShell(name: string, { PATH = '' }: Environment): string {
  const places = name.includes('/') ? [resolve(name)] : PATH.split(delimiter).map((folder) => join(folder, name));
  const found = places.find(isProgram);
  if (found !== undefined) return found;
  throw new AicError('session.no-shell', `The shell ${name} does not exist, or cannot be run.`, {
    hint: 'Name one with --shell PATH.',
  });
}

export function plainShell(shell: string, env: Environment, { login }: SessionOptions): ShellCommand {
  return { argv: login ? [shell, '-l'] : [shell], env };
}

/** How to start a shell so that it reads the user's startup files, and then the hooks in `folder`. */
export function hookedShell(shell: string, env: Environment, options: SessionOptions, folder: string): ShellCommand {
  const { argv } = plainShell(shell, env, options);
  switch (/^(?:bash|zsh|fish)(?=$|[-\d.])/.exec(basename(shell))?.[0]) {
    case 'bash':
      return {
        argv: [shell, '--rcfile', join(folder, 'startup.bash')],
        env: { ...env, AIC_LOGIN: options.login ? '1' : undefined, AIC_RCFILE: options.rcfile },
      };
    case 'zsh':
      return { argv, env: { ...env, ZDOTDIR: folder, AIC_ZDOTDIR: env.ZDOTDIR } };
    case 'fish':
      return {
        argv: [...argv, '--init-command', 'source $AIC_HOOKS; set -e AIC_HOOKS'],
        env: { ...env, AIC_HOOKS: join(folder, 'hooks.fish') },
      };
    default:
      return { argv, env };
  }
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
