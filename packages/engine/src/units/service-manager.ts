import type { Context } from '../config/context.ts';
import { launchd } from './launchd.ts';
import { systemd } from './systemd.ts';
import type { ServiceManager } from './unit.ts';

export function serviceManager(context: Context): ServiceManager {
  return process.platform === 'darwin' ? launchd(context) : systemd(context);
}
