import type { Fix } from '@aic/plugin-sdk';
import type { Context } from '../config/context.ts';
import type { RatedFix } from './explanation.ts';

/** Gives each fix the classifier's tier, for the folder that it would run in. */
export async function rateFixes(context: Context, fixes: readonly Fix[], cwd: string | null): Promise<RatedFix[]> {
  if (fixes.length === 0) return [];
  const [{ classify }, { workspaceConfig }] = await Promise.all([
    import('../policy/classify.ts'),
    import('../policy/workspace-config.ts'),
  ]);
  const there = { ...context, cwd: cwd ?? context.cwd };
  const policy = { ...there, config: workspaceConfig(there) };
  return fixes.map(({ command, why }) => ({ command, why, tier: classify(command, policy).tier }));
}
