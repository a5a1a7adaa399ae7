import { systemReason } from '@aic/engine/config/system-error';
import { stripEscapes } from '@aic/plugin-sdk/terminal/escapes';
import { untilInterrupted } from '@aic/plugin-sdk/terminal/interrupt';
import { withProgress } from '@aic/plugin-sdk/terminal/progress';
import { Args } from '@oclif/core';
import { CoreCommand } from '../../core-command.ts';
import { installPlugin, type Installed } from '../../plugins/install/install-plugin.ts';
import { parseSource } from '../../plugins/install/plugin-source.ts';
import { noticeRights } from '../../plugins/install/rights-notice.ts';
import { listPlugins } from '../../plugins/list-plugins.ts';
import { findUserPlugin } from '../../plugins/user-plugins.ts';

type Outcome = { to: string; error: null } | { to: null; error: string };
type Update = { name: string; from: string | null } & Outcome;

interface Updates {
  schema_version: 1;
  updates: Update[];
}

export class PluginsUpdate extends CoreCommand<Updates> {
  static override summary = 'Install plugins again from where they came.';
  static override description =
    'One that fails keeps its old version, and makes the exit code 1. Links are left alone.';
  static override args = { name: Args.string({ description: 'All of them unless given.', ignoreStdin: true }) };

  protected async execute(): Promise<Updates> {
    const { args } = await this.parse(PluginsUpdate);
    const { paths } = this.engine;
    const only = args.name === undefined ? undefined : findUserPlugin(paths, args.name).name;
    const updates: Update[] = [];
    for (const { name, version, source } of listPlugins(paths).plugins) {
      if (source === null || name !== (only ?? name)) continue;
      const outcome = await untilInterrupted((signal) =>
        withProgress('Updating', this.#reinstall(name, source, signal)),
      );
      updates.push({ name, from: version, ...outcome });
    }
    return { schema_version: 1, updates };
  }

  protected render({ updates }: Updates): void {
    const lines = updates.map(({ name, from, to, error }) => {
      if (to === null) return `${name} stays as it was: ${stripEscapes(error)}`;
      return from === to ? `${name} ${to} was installed again.` : `${name} ${from ?? '?'} → ${to}`;
    });
    this.print(...(lines.length > 0 ? lines : ['There is no installed plugin to update.']));
  }

  protected override exitCodeOf({ updates }: Updates): number {
    return updates.some(({ error }) => error !== null) ? 1 : 0;
  }

  async #reinstall(name: string, spec: string, signal: AbortSignal): Promise<Outcome> {
    const announce = (found: Installed): void => {
      if (found.name !== name) throw new Error(`${found.source} now holds another plugin, ${found.name}.`);
      noticeRights('Installing', found, found.source);
    };
    try {
      const { version } = await installPlugin(this.engine, parseSource(this.engine, spec), { signal, announce });
      return { to: version, error: null };
    } catch (error) {
      signal.throwIfAborted();
      return { to: null, error: this.engine.redactor.hideSecrets(systemReason(error)) };
    }
  }
}
