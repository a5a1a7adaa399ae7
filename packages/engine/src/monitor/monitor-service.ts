import type { DaemonService } from '@aic/plugin-sdk';
import { systemReason } from '../config/system-error.ts';
import type { Services } from '../registry/services.ts';
import { isWorsening } from './levels.ts';
import { startMonitor } from './start-monitor.ts';

/** The monitor for when no chat is open, under `[aicd.monitor]`. */
export function monitorService(services: Services): DaemonService {
  return {
    id: 'monitor',
    start(host, context) {
      // One at a time, so that no subscriber hears of a recovery while it is still busy with the fault.
      let told: Promise<unknown> = Promise.resolve();
      const monitor = startMonitor(services, {
        onChange(change) {
          const { message, ...fields } = change;
          context.log(isWorsening(change) ? 'warn' : 'info', message, fields);
          told = told
            .then(() => host.emit('monitor.changed', change))
            .catch((error: unknown) => context.log('error', systemReason(error), fields));
        },
      });
      return {
        async stop() {
          monitor.stop();
          await told;
        },
      };
    },
  };
}
