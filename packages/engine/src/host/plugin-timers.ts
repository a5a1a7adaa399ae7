import type { Host, Timers } from '@aic/plugin-sdk';
import type { Context } from '../config/context.ts';

export function pluginTimers(context: Context, aicCommand: Host['aicCommand']): Timers {
  const timers = (): Promise<typeof import('../units/timers.ts')> => import('../units/timers.ts');
  return {
    install: async (timer, options) => (await timers()).installTimer(context, aicCommand, timer, options),
    uninstall: async (name, options) => (await timers()).uninstallTimer(context, name, options),
    status: async (name) => (await timers()).timerStatus(context, name),
  };
}
