import type { Context } from '@aic/engine/config/context';
import { lastingPath } from '@aic/engine/config/lasting-path';
import { programPath } from '@aic/engine/config/paths';
import { referencedVariables } from '@aic/engine/sandbox/environment';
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

/** Secrets that aicd gets when this shell starts it, and not from its unit, which is no place for one. */
export function secretsLeftOut({ env, config }: Context): string[] {
  return [...new Set(['AIC_WEBHOOK_SECRET', ...referencedVariables(config)])].filter((name) => env[name]);
}
