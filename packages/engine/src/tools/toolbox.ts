import type { CommandTool, FunctionTool, ToolContext, ToolSource } from '@aic/plugin-sdk';
import { systemReason } from '../config/system-error.ts';
import type { Services } from '../registry/services.ts';
import { findChangedTools } from './tool-pins.ts';
import { TIMED_OUT, withinTime } from './within-time.ts';

const DISCOVERY_SECS = 10;

export interface LoadedTool {
  tool: FunctionTool | CommandTool;
  /** Its definition is not the one that was pinned. */
  changed: boolean;
}

/** Every tool by name. A discovered one never replaces one that core or a plugin defines. */
export async function loadTools(
  services: Services,
  context: Omit<ToolContext, 'signal'>,
): Promise<Map<string, LoadedTool>> {
  const definitions = (await services.registry.list('tools')).map(({ definition }) => definition);
  const sources = definitions.filter((definition) => 'discover' in definition);
  const discovered = await Promise.all(sources.map((source) => discover(services, source, context)));
  const defined = definitions
    .flatMap((tool) => ('discover' in tool ? [] : [{ tool, changed: false }]))
    .filter(({ tool }) => !('isOffered' in tool) || tool.isOffered?.(context.host) !== false);

  const tools = new Map<string, LoadedTool>();
  for (const loaded of [...defined, ...discovered.flat()]) {
    if (!tools.has(loaded.tool.name)) tools.set(loaded.tool.name, loaded);
  }
  return tools;
}

async function discover(
  services: Services,
  source: ToolSource,
  context: Omit<ToolContext, 'signal'>,
): Promise<LoadedTool[]> {
  try {
    const tools = await withinTime(DISCOVERY_SECS, undefined, (signal) => source.discover({ ...context, signal }));
    if (tools === TIMED_OUT) throw new Error(`no answer in ${DISCOVERY_SECS} s`);
    const changed = await findChangedTools(services, tools);
    return tools.map((tool) => ({ tool, changed: changed.includes(tool.name) }));
  } catch (error) {
    services.warn(`The tools of ${source.name} were skipped: ${systemReason(error)}`);
    return [];
  }
}
