import type { Context } from '@aic/engine/config/context';
import { loadConfig } from '@aic/engine/config/load-config';
import { resolvePaths } from '@aic/engine/config/paths';
import type { Config } from '@aic/engine/config/schema';
import { isOn } from '@aic/engine/config/switches';
import { createEngine, type Engine } from '@aic/engine/host/engine';
import type { Contributor } from '@aic/engine/registry/registry';
import type { Interfaces } from '@oclif/core';
import { debug, warnOnce } from '../ui/notices.ts';
import { pluginContributors } from './plugin-contributors.ts';

/** The engine for this process. Give a `config` only where the user's file may be broken, and that must not stop the work. */
export function openEngine(oclif: Interfaces.Config, overrides: Partial<Context> & { config?: Config } = {}): Engine {
  const paths = resolvePaths(process.env, oclif.root);
  const context: Context = {
    env: process.env,
    cwd: currentFolder(),
    paths,
    config: overrides.config ?? loadConfig(paths.configFile),
    warn: warnOnce(),
    debug: isOn(process.env, 'AIC_DEBUG') ? debug : () => undefined,
    ...overrides,
  };
  const cliContributor: Contributor = {
    plugin: null,
    hooks: {
      doctorChecks: async () =>
        (await import('../doctor/core-doctor-checks.ts')).coreDoctorChecks(engine, oclif.version),
      tools: async () => [(await import('../explain/last-failure-tool.ts')).lastFailureTool(engine)],
      dataOwners: async () => [(await import('../purge/core-files.ts')).coreFiles(paths)],
      timelineSources: async () => [(await import('../capture/command-timeline.ts')).commandTimeline(engine)],
      daemonServices: async () =>
        engine.config.aicd?.monitor?.enabled
          ? [(await import('@aic/engine/monitor/monitor-service')).monitorService(engine)]
          : [],
    },
  };
  const engine: Engine = createEngine(
    context,
    [cliContributor, ...pluginContributors(oclif.getPluginsList())],
    async (options) => {
      const { listRecords, recentRecords } = await import('../capture/find-record.ts');
      if (!options) return recentRecords(engine);
      return (await listRecords(engine, { limit: options.withOutput, output: true })) ?? [];
    },
  );
  return engine;
}

function currentFolder(): string {
  try {
    return process.cwd();
  } catch {
    // The folder was deleted under the shell, which is one of the things that users ask about.
    return process.env.PWD ?? '/';
  }
}
