import type { Context } from '@aic/engine/config/context';
import { programPath } from '@aic/engine/config/paths';
import { unitEnvironment, type Unit } from '@aic/engine/units/unit';

export function daemonUnit(context: Context): Unit {
  return {
    name: 'aicd',
    description: 'aic supervisor',
    argv: [process.execPath, programPath(context.paths, 'aicd')],
    env: unitEnvironment(context),
  };
}
