import { join } from 'node:path';
import { lastingPath } from '@aic/engine/config/lasting-path';
import { AicError } from '@aic/plugin-sdk';
import { Args } from '@oclif/core';
import { quote, SHELLS, userShell, type Shell, type Surroundings } from '../setup/shells.ts';

export const shellArgument = Args.string({ description: 'The shell, instead of $SHELL.', options: [...SHELLS] });

export function chosenShell(surroundings: Surroundings, named: string | undefined): Shell {
  const shell = (named as Shell | undefined) ?? userShell(surroundings);
  if (shell) return shell;
  throw new AicError('autocomplete.unknown-shell', 'SHELL names no shell that aic can complete in.', {
    hint: `Name one: ${SHELLS.join(', ')}.`,
    exitCode: 2,
  });
}

/** For a startup file. It only sources a file of this installation, so no shell waits for Node to start. */
export function completionLine({ paths }: Surroundings, shell: Shell): string {
  const script = quote(shell, lastingPath(paths, join(paths.install, 'dist/shell', `complete.${shell}`)));
  return `if test -r ${script}; ${shell === 'fish' ? `source ${script}; end` : `then source ${script}; fi`}`;
}
