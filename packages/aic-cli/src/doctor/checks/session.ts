import { chosenSessionStatus } from '@aic/daemons/control/session-status';
import type { Context } from '@aic/engine/config/context';
import type { DoctorCheck } from '@aic/plugin-sdk';
import { inspectHooks } from '../../setup/install-hooks.ts';
import { userShell } from '../../setup/shells.ts';

export function sessionCheck(context: Context, ours: string): DoctorCheck {
  return {
    // The Rust tool calls aic-session its daemon, and aicd its supervisor.
    id: 'daemon',
    name: 'Shell session',
    async run(_, { session }) {
      const { alive, session_id, socket, pid, reason, version } = await chosenSessionStatus(context, session);
      const subject = `Session ${session_id ?? socket}`;
      if (!alive && session === undefined && isInHookMode(context))
        return { status: 'pass', detail: 'Hook mode needs none. Commands are recorded without their output.' };
      if (!alive) {
        return {
          status: session === undefined ? 'warn' : 'fail',
          detail: session_id === null ? 'None is running, so output is not captured.' : `${subject}: ${reason ?? ''}.`,
          remedy: 'Run `aic init` and open a new shell, or run `aic-session` here.',
        };
      }
      if (version === ours) return { status: 'pass', detail: `${subject} answers (pid ${String(pid)}).` };
      const detail = `${subject} is ${version === null ? 'an older version' : `version ${version}`}, and aic is ${ours}.`;
      return { status: 'warn', detail, remedy: 'Open a new shell.' };
    },
  };
}

function isInHookMode(context: Context): boolean {
  const shell = userShell(context);
  return shell !== undefined && inspectHooks(context, shell).setup === 'hook-mode';
}
