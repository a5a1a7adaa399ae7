import type { Context } from '../../config/context.ts';
import type { Grant } from '../../policy/verdict.ts';
import { resolveSettings, type Settings } from '../../sandbox/settings.ts';
import { sandboxSupport, type Support } from '../../sandbox/support.ts';

/** What all the commands of one chat share. */
export interface CommandGate {
  context: Context;
  workspace: string;
  support: Support;
  settings: Settings;
  /** What the user's config enables, and what the user has said yes to for this chat. */
  granted: Set<Grant>;
}

export function openCommandGate(context: Context, workspace: string): CommandGate {
  const settings = resolveSettings(context, context.config.sandbox, workspace);
  return { context, workspace, support: sandboxSupport(context), settings, granted: new Set(settings.enable) };
}
