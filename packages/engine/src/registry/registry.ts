import {
  HOOKS,
  type ContributionHook,
  type ContributionKind,
  type ContributionQuery,
  type Contributions,
} from '@aic/plugin-sdk';
import { within } from '../config/deadlines.ts';
import { systemReason } from '../config/system-error.ts';

export const PLUGIN_LOAD_SECS = 5;

export type Hooks = { [Kind in ContributionKind]?: ContributionHook<Kind> };

/** Core, or one plugin. */
export interface Contributor {
  /** The plugin's name; null for core. */
  plugin: string | null;
  hooks: Hooks;
}

export interface Registered<Definition> {
  plugin: string | null;
  definition: Definition;
}

export interface PluginProblem {
  plugin: string;
  reason: string;
}

/** Gathers definitions from core and plugins. A plugin that fails is skipped with one warning. */
export class Registry {
  readonly #contributors: readonly Contributor[];
  readonly #warn: (message: string) => void;
  readonly #problems = new Map<string, string>();

  constructor(contributors: readonly Contributor[], warn: (message: string) => void) {
    this.#contributors = contributors;
    this.#warn = warn;
  }

  /** In the order of the contributors. Where two definitions share an id, the first stands. */
  async list<Kind extends ContributionKind>(
    kind: Kind,
    query: ContributionQuery = {},
  ): Promise<Registered<Contributions[Kind]>[]> {
    const lists = await Promise.all(this.#contributors.map((contributor) => this.#load(contributor, kind, query)));
    const byId = new Map<string, Registered<Contributions[Kind]>>();
    for (const entry of lists.flat()) {
      const id = idOf(entry.definition) as string;
      if (!byId.has(id)) byId.set(id, entry);
      else if (entry.plugin !== null) this.reportProblem(entry.plugin, `the id ${id} is already taken`);
    }
    return [...byId.values()];
  }

  /** For one definition that is malformed, or that threw when it was called. The plugin's others stand. */
  reportProblem(plugin: string, error: unknown): void {
    this.#report(plugin, 'was partly skipped', error);
  }

  /** Loads every kind of contribution, and returns what went wrong. */
  async findProblems(): Promise<PluginProblem[]> {
    await Promise.all((Object.keys(HOOKS) as ContributionKind[]).map((kind) => this.list(kind)));
    return [...this.#problems].map(([plugin, reason]) => ({ plugin, reason }));
  }

  #report(plugin: string, outcome: string, error: unknown): void {
    if (this.#problems.has(plugin)) return;
    const reason = systemReason(error).split('\n')[0] ?? '';
    this.#problems.set(plugin, reason);
    this.#warn(`Plugin ${plugin} ${outcome}: ${reason}`);
  }

  async #load<Kind extends ContributionKind>(
    { plugin, hooks }: Contributor,
    kind: Kind,
    query: ContributionQuery,
  ): Promise<Registered<Contributions[Kind]>[]> {
    try {
      const loading = hooks[kind]?.(query);
      const definitions = (await (plugin === null ? loading : within(PLUGIN_LOAD_SECS, loading))) ?? [];
      if (!isDefinitionList(definitions))
        throw new Error(`its ${HOOKS[kind]} hook must return a list of definitions, each with its id`);
      return definitions.map((definition) => ({ plugin, definition }));
    } catch (error) {
      if (plugin === null) throw error;
      this.#report(plugin, 'was skipped', error);
      return [];
    }
  }
}

/** A tool goes by its name, and everything else by an id. */
export function idOf(definition: unknown): unknown {
  const { id, name } = (definition ?? {}) as { id?: unknown; name?: unknown };
  return id ?? name;
}

function isDefinitionList(value: unknown): boolean {
  return Array.isArray(value) && value.every((definition) => typeof idOf(definition) === 'string');
}
