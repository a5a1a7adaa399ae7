import type { Context } from '@aic/engine/config/context';
import { lastingPath } from '@aic/engine/config/lasting-path';
import { programPath } from '@aic/engine/config/paths';
import { unitEnvironment, type Unit } from '@aic/engine/units/unit';

export function daemonUnit(context: Context): Unit {
  const { paths } = context;
  return {
    name: 'aicd',
    description: 'aic supervisor',
    argv: [lastingPath(paths, process.execPath), lastingPath(paths, programPath(paths, 'aicd'))],
    env: unitEnvironment(context),
  };
}
