import { AuditLog } from '../audit/audit-log.ts';
import type { Context } from '../config/context.ts';
import { Redactor } from '../redact/redactor.ts';
import { Registry, type Contributor } from '../registry/registry.ts';
import type { Services } from '../registry/services.ts';
import { coreContributor } from './core-contributor.ts';

export interface Engine extends Services {
  /** Saves what is still only in memory. */
  close(): Promise<void>;
}

/** Touches no file until one of its parts is used. */
export function createEngine(
  context: Context,
  contributors: readonly Contributor[] = [],
  recentCommands: Services['recentCommands'] = () => Promise.resolve([]),
): Engine {
  const redactor = new Redactor(context);
  const agentContributor: Contributor = {
    plugin: null,
    hooks: {
      tools: async () => (await import('../agent/tools/agent-tools.ts')).agentTools(engine),
      dataOwners: async () => [(await import('../agent/saved/chat-data-owner.ts')).chatDataOwner(engine)],
    },
  };
  const engine: Engine = {
    ...context,
    redactor,
    recentCommands,
    audit: new AuditLog(context, redactor),
    registry: new Registry([coreContributor, agentContributor, ...contributors], context.warn),
    timeline: async (range, kinds) => (await import('./create-host.ts')).createHost(engine).timeline(range, kinds),
    close: () => redactor.saveAliases(),
  };
  return engine;
}
