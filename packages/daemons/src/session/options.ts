import { parseArgs } from 'node:util';
import { systemReason } from '@aic/engine/config/system-error';
import { AicError } from '@aic/plugin-sdk';

export const USAGE = `Runs your shell and remembers what its commands print, for aic to explain.

Usage: aic-session [--shell PATH] [--login] [--no-hook]

  --shell PATH  The shell to run, instead of $SHELL.
  --login       Start it as a login shell.
  --no-hook     Do not load aic's hooks into it.
`;

export interface SessionOptions {
  shell?: string;
  login?: boolean;
  'no-hook'?: boolean;
  help?: boolean;
  version?: boolean;
  /** The rest come from the attach.* files. This is the pid of the shell that waits for us. */
  attach?: string;
  /** That shell is still reading its startup files. */
  'at-startup'?: boolean;
  rcfile?: string;
}

export function parseOptions(args: string[]): SessionOptions {
  const [text, flag] = [{ type: 'string' }, { type: 'boolean' }] as const;
  const options = {
    shell: text,
    login: { ...flag, short: 'l' },
    'no-hook': flag,
    help: { ...flag, short: 'h' },
    version: { ...flag, short: 'V' },
    attach: text,
    'at-startup': flag,
    rcfile: text,
  };
  try {
    const { values } = parseArgs({ args, options });
    if (!/^[1-9]\d*$/.test(values.attach ?? '1')) throw new Error('--attach takes a process id.');
    return values;
  } catch (error) {
    throw new AicError('usage', systemReason(error), { hint: 'See `aic-session --help`.', exitCode: 2 });
  }
}
