import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { errorCode } from '@aic/engine/config/system-error';

/** Whether a process of this user has that pid. */
export function isAlive(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Whether the process is that program, run directly or by Node. A pid alone proves nothing: it may have been reused. */
export function runsProgram(pid: number, program: 'aicd' | 'aic-session'): boolean {
  if (!isAlive(pid)) return false;
  try {
    const words =
      process.platform === 'linux'
        ? readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0')
        : execFileSync('/bin/ps', ['-o', 'args=', '-p', String(pid)], { encoding: 'utf8' }).split(/\s/);
    return words.some((word) => basename(word, '.cjs') === program);
  } catch {
    return false;
  }
}

/** A process that has just ended by itself is no error. */
export function sendSignal(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch (error) {
    if (errorCode(error) !== 'ESRCH') throw error;
  }
}
