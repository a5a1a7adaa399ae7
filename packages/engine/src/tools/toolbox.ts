import { setMaxListeners } from 'node:events';
import type { CommandTool, DiscoveryContext, FunctionTool, Tool, ToolSource } from '@aic/plugin-sdk';
import { systemReason } from '../config/system-error.ts';
import type { Services } from '../registry/services.ts';
import { findChangedTools } from './tool-pins.ts';
import { TIMED_OUT, withinTime } from './within-time.ts';

const WAIT_SECS = 5;
/** Long enough for a server that is downloaded when it first starts. */
const DISCOVERY_SECS = 60;

type ChatContext = Omit<DiscoveryContext, 'signal'>;

export interface LoadedTool {
  tool: FunctionTool | CommandTool;
  /** Its definition is not the one that was pinned. */
  changed: boolean;
}

/**
 * Every tool by name, or `only` some defined ones. A discovered tool never replaces one that core or a plugin defines.
 * The tools of a slow source are added to the map when they come.
 */
export async function loadTools(
  services: Services,
  context: ChatContext,
  only?: readonly string[],
): Promise<Map<string, LoadedTool>> {
  const definitions = (await services.registry.list('tools')).map(({ definition }) => definition);
  const tools = new Map<string, LoadedTool>();
  const add = (found: readonly LoadedTool[]): void => {
    for (const loaded of found) if (!tools.has(loaded.tool.name)) tools.set(loaded.tool.name, loaded);
  };
  add(
    definitions
      .filter((tool) => 'parameters' in tool)
      .filter((tool) => (only ? only.includes(tool.name) : !('unlisted' in tool && tool.unlisted)))
      .filter((tool) => !('isOffered' in tool) || tool.isOffered?.(context.host) !== false)
      .map((tool) => ({ tool, changed: false })),
  );
  if (only || context.closed.aborted) return tools;

  // Every source listens to it.
  setMaxListeners(0, context.closed);
  const sources = definitions.flatMap((definition) => sourcesOf(services, definition, context));
  const inTime = sources.map(async (source) => {
    const { name, waitSecs = WAIT_SECS } = source;
    const discovery = discover(services, source, context);
    const found = await withinTime(waitSecs, undefined, () => discovery);
    if (found !== TIMED_OUT) return found;
    services.warn(`The tools of ${name} are skipped until it answers: it has not in ${waitSecs} s.`);
    void discovery.then(add);
    return [];
  });
  add((await Promise.all(inTime)).flat());
  return tools;
}

function sourcesOf(services: Services, definition: Tool, { host }: ChatContext): readonly ToolSource[] {
  if (!('sources' in definition)) return 'discover' in definition ? [definition] : [];
  try {
    return definition.sources(host);
  } catch (error) {
    return skip(services, definition.name, error);
  }
}

async function discover(services: Services, source: ToolSource, context: ChatContext): Promise<LoadedTool[]> {
  try {
    const tools = await withinTime(DISCOVERY_SECS, context.closed, (signal) => source.discover({ ...context, signal }));
    if (tools === TIMED_OUT) throw new Error(`no answer in ${DISCOVERY_SECS} s`);
    const changed = await findChangedTools(services, tools);
    return tools.map((tool) => ({ tool, changed: changed.includes(tool.name) }));
  } catch (error) {
    return context.closed.aborted ? [] : skip(services, source.name, error);
  }
}

function skip({ warn }: Services, name: string, error: unknown): [] {
  warn(`The tools of ${name} were skipped: ${systemReason(error)}`);
  return [];
}
