import type { CoreFacts, Probe, ProbeContext } from '@aic/plugin-sdk';
import { useSecret } from '../../audit/use-secret.ts';
import { pluginSettings } from '../../config/plugin-settings.ts';
import { systemReason } from '../../config/system-error.ts';
import { splitKey, valueAt } from '../../config/toml-keys.ts';
import type { HttpGate } from '../../effects/http/http-gate.ts';
import type { Registered } from '../../registry/registry.ts';
import type { Services } from '../../registry/services.ts';
import { askMounts } from './ask-mounts.ts';
import { findProbe } from './catalog.ts';
import { CouldNotLook, failureOf, type ProbeResult } from './probe-result.ts';
import { chooseSource, declaredPrograms, readSource } from './read-source.ts';
import { outputOf, type RunProgram } from './run-program.ts';
import { Sampler } from './sampler.ts';

export interface CollectionPlan {
  catalog: readonly Registered<Probe>[];
  root: string;
  platform: string;
  sinceSecs: number;
  topics: readonly string[];
  run: RunProgram;
  /** Rejects when time is up. */
  deadline: Promise<never>;
  /** Aborted then too, and when the run ends sooner. */
  signal: AbortSignal;
}

/** One run of probes. Each runs at most once, whether the caller or another probe asks for it. */
export class Collection {
  readonly #services: Services;
  readonly #plan: CollectionPlan;
  readonly #sampler = new Sampler();
  readonly #results = new Map<string, Promise<ProbeResult>>();
  readonly #shared = new Map<unknown, unknown>();
  #gate: Promise<HttpGate> | undefined;

  constructor(services: Services, plan: CollectionPlan) {
    this.#services = services;
    this.#plan = plan;
  }

  /** Never rejects for a probe in the catalog. */
  resultOf(id: string): Promise<ProbeResult> {
    const result = this.#results.get(id) ?? this.#run(findProbe(this.#plan.catalog, id));
    this.#results.set(id, result);
    return result;
  }

  async #run({ plugin, definition: probe }: Registered<Probe>): Promise<ProbeResult> {
    const started = performance.now();
    const missed = new Set<string>();
    let outcome: Pick<ProbeResult, 'status' | 'detail' | 'facts' | 'lines' | 'ungranted'>;
    try {
      const facts = await Promise.race([this.#look(probe, plugin, missed), this.#plan.deadline]);
      if (facts === undefined) throw new Error('it returned no facts');
      const lines = probe.describe ? probe.describe(facts).map(String) : [JSON.stringify(facts)];
      outcome = { status: 'ok', detail: [...missed].join('; ') || null, facts, lines };
    } catch (error) {
      this.#services.debug(`probe ${probe.id}: ${systemReason(error)}`);
      outcome = { ...failureOf(error), facts: undefined, lines: [] };
    }
    const duration_ms = Math.round(performance.now() - started);
    return { id: probe.id, plugin, summary: probe.summary, duration_ms, ...outcome };
  }

  #look(probe: Probe, plugin: string | null, missed: Set<string>): Promise<unknown> {
    const { root, platform, sinceSecs, topics, run, signal } = this.#plan;
    const source = chooseSource(probe, platform);
    if (!source) throw new CouldNotLook('unavailable', 'not on this operating system');
    const context: ProbeContext = {
      root,
      sinceSecs,
      topics,
      signal,
      cwd: this.#services.cwd,
      config: (key) => valueAt(this.#services.config, splitKey(key)),
      threshold: (ruleId) => this.#services.config.diagnose?.thresholds?.[ruleId],
      sampleTwice: (read) => this.#sampler.sampleTwice(read),
      shared: <Value>(read: (root: string) => Value) => {
        if (!this.#shared.has(read)) this.#shared.set(read, read(root));
        return this.#shared.get(read) as Value;
      },
      factsOf: async <Id extends keyof CoreFacts>(id: Id) => (await this.resultOf(id)).facts as CoreFacts[Id],
      settings: (section) => pluginSettings(this.#services, section),
      secret: (reference) => useSecret(this.#services, reference, 'plugin'),
      http: async (endpoint, request = {}) => {
        this.#gate ??= import('../../effects/http/http-gate.ts').then(({ HttpGate }) => new HttpGate(this.#services));
        const either = request.signal ? AbortSignal.any([signal, request.signal]) : signal;
        return (await this.#gate).request(endpoint, { ...request, signal: either });
      },
      forTerminal: (text) => this.#services.redactor.restore(this.#services.redactor.hideSecrets(text)),
      run: async (argv) => outputOf(argv, await context.exec(argv)),
      exec: async (argv, bounds) => {
        const [program = ''] = argv;
        if (!declaredPrograms(source).includes(program)) context.giveUp('denied', `it does not declare ${program}`);
        const result = await run(argv, plugin, bounds);
        if (!result.needsGrant) return result;
        throw new CouldNotLook('denied', `${program} needs your grant: aic probes run ${probe.id}`, argv);
      },
      askMounts: (points) => askMounts(run, this.#services.paths, points),
      missed: (what) => void missed.add(what),
      giveUp: (status, reason) => {
        throw new CouldNotLook(status, reason);
      },
    };
    return readSource(source, context);
  }
}
