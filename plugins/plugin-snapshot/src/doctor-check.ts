import { accessSync, constants, existsSync } from 'node:fs';
import type { DoctorResult, Host } from '@aic/plugin-sdk';
import { localTime } from './local-time.ts';
import { recorderStatus } from './status.ts';
import { storeFile, storeFolder } from './store/read.ts';

export async function checkRecorder(host: Host): Promise<DoctorResult> {
  const { record_count, record_enabled, last_captured_at: last, timer } = await recorderStatus(host);
  const closed = [storeFolder(host), storeFile(host)].find((path) => existsSync(path) && !isWritable(path));
  if (closed) {
    const status = record_enabled || timer.installed ? 'fail' : 'warn';
    return { status, detail: `${closed} cannot be written.`, remedy: 'Make it your own and writable.' };
  }

  if (timer.overdue) {
    return {
      status: 'warn',
      detail: `The timer is installed, but ${last === null ? 'has saved nothing' : `nothing was saved after ${localTime(last)}`}.`,
      remedy:
        'Run `aic snapshot install` again. On a server, `loginctl enable-linger` keeps it running after you log out.',
    };
  }

  const timing = timer.installed ? 'the timer is installed' : 'there is no timer';
  return {
    status: 'pass',
    detail: `${record_count} kept; recording is ${record_enabled ? 'on' : 'off'}, and ${timing}.`,
  };
}

function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
