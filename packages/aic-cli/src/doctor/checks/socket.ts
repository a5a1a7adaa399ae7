import { accessSync, constants } from 'node:fs';
import { join } from 'node:path';
import { checkSocketPath } from '@aic/daemons/protocol/server';
import { sessionSocketName } from '@aic/daemons/protocol/sockets';
import { removeStaleSockets, scanSessions } from '@aic/daemons/supervisor/session-scan';
import type { Context } from '@aic/engine/config/context';
import { ensureRuntimeFolder } from '@aic/engine/store/runtime-folder';
import type { DoctorCheck } from '@aic/plugin-sdk';

export function socketCheck({ paths }: Context): DoctorCheck {
  return {
    id: 'socket',
    name: 'Sockets',
    async run() {
      checkSocketPath(join(paths.runtime, sessionSocketName('0'.repeat(16))));
      accessSync(ensureRuntimeFolder(paths), constants.W_OK);
      const stale = (await scanSessions(paths)).filter(({ state }) => state === 'stale').map(({ id }) => id);
      if (stale.length === 0) return { status: 'pass', detail: `${paths.runtime} is private to you.` };
      return {
        status: 'warn',
        detail: `Stale sockets were left by sessions that were killed: ${stale.join(', ')}.`,
        remedy: 'Run `aic doctor --fix` to remove them.',
        fix: async () => `Removed the stale sockets (${await removeStaleSockets(paths)}).`,
      };
    },
  };
}
