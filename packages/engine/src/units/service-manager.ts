import type { Context } from '../config/context.ts';
import { launchd, launchdScheduler } from './launchd.ts';
import { systemd, systemdScheduler } from './systemd.ts';
import type { Scheduler, ServiceManager } from './unit.ts';

export function serviceManager(context: Context): ServiceManager {
  return process.platform === 'darwin' ? launchd(context) : systemd(context);
}

export function scheduler(context: Context): Scheduler {
  return process.platform === 'darwin' ? launchdScheduler(context) : systemdScheduler(context);
}
