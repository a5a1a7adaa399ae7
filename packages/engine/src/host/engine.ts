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
  return {
    ...context,
    redactor,
    recentCommands,
    audit: new AuditLog(context, redactor),
    registry: new Registry([coreContributor, ...contributors], context.warn),
    close: () => redactor.saveAliases(),
  };
}
