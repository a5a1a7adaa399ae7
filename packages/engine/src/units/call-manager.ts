import { execFile, type ExecFileException } from 'node:child_process';
import { promisify } from 'node:util';
import { AicError } from '@aic/plugin-sdk';
import type { Context } from '../config/context.ts';

const PATIENCE_MS = 15_000;

/** Runs `systemctl` or `launchctl`, for the user's own command: nothing from a model comes this way. */
export async function callManager({ env }: Context, program: string, args: string[]): Promise<void> {
  try {
    await promisify(execFile)(program, args, { env, timeout: PATIENCE_MS, killSignal: 'SIGKILL' });
  } catch (error) {
    throw new AicError(
      'unit.manager',
      `\`${[program, ...args].join(' ')}\` failed: ${reason(error as ExecFileException)}`,
      {
        hint: 'Run it from a login session, or add --no-load to write the file only. With no service manager, use `aic daemon start` for aicd and cron for a timer.',
      },
    );
  }
}

export function succeeds(call: Promise<void>): Promise<boolean> {
  return call.then(
    () => true,
    () => false,
  );
}

function reason({ code, killed, signal, stderr }: ExecFileException): string {
  if (code === 'ENOENT') return 'it is not installed';
  if (killed) return 'it did not answer in time';
  return stderr?.trim() || `it ended with ${signal ?? String(code)}`;
}
