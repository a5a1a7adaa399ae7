import { daemonStatus, versionSkew } from '@aic/daemons/control/daemon-status';
import { startDaemon } from '@aic/daemons/control/start-daemon';
import { stopDaemon } from '@aic/daemons/control/stop-daemon';
import type { Context } from '@aic/engine/config/context';
import type { DoctorCheck } from '@aic/plugin-sdk';
import { describeDaemon } from '../../daemon/describe.ts';
import { checkedConfig } from '../usable-config.ts';

export function supervisorCheck(context: Context, version: string): DoctorCheck {
  async function fix(): Promise<string> {
    // A daemon that runs is not given up for one that could not start.
    checkedConfig(context.paths);
    const restarted = await stopDaemon(context);
    await startDaemon(context);
    return restarted ? 'Restarted aicd.' : 'Started aicd.';
  }
  return {
    id: 'supervisor',
    name: 'Supervisor',
    async run() {
      const daemon = await daemonStatus(context.paths);
      const [detail, remedy] = [describeDaemon(daemon), 'Run `aic daemon restart`.'];
      if (daemon.state === 'stopped') {
        const start = 'Run `aic daemon start`, or `aic daemon install` to start it at each login.';
        return { status: 'warn', detail: `${detail} Only background services need it.`, remedy: start, fix };
      }
      if (daemon.state === 'unresponsive') return { status: 'fail', detail, remedy, fix };
      const skew = versionSkew(daemon, version);
      if (skew) return { status: 'warn', detail: skew, remedy, fix };
      const failed = daemon.services.filter(({ state }) => state === 'failed');
      if (failed.length === 0) return { status: 'pass', detail };
      return {
        status: 'fail',
        detail: failed.map(({ id, reason }) => `The service ${id} failed: ${reason ?? ''}`).join('; '),
        remedy: `Read aicd's log in ${context.paths.state}, mend the cause, and run \`aic daemon restart\`.`,
      };
    },
  };
}
