import { hostname } from 'node:os';
import type { Facts, Finding, Fleet, RecentChange } from '@aic/plugin-sdk';
import type { Services } from '../registry/services.ts';
import { listProbes } from './collect/catalog.ts';
import { collectFacts, DEFAULT_SINCE_SECS, type CollectOptions } from './collect/collect-facts.ts';
import { factsById, type ProbeResult } from './collect/probe-result.ts';
import { evidenceMarkdown } from './report/evidence.ts';
import { judgeFacts } from './report/judge.ts';
import { presentable, presentableResult } from './report/presentable.ts';
import { topicsOf } from './symptom.ts';

/** An alert's whole description may come as the symptom. */
const MAX_SYMPTOM = 2000;

/** Its text is fit for the user's terminal. Redact it before it is stored or sent. */
export interface Diagnosis {
  host: string;
  symptom: string | null;
  findings: Finding[];
  probes: ProbeResult[];
  /** Set where the host was recorded lately, and changed. */
  changes?: RecentChange[];
  /** Markdown. */
  evidence: string;
  /** Null until a model has been asked. */
  analysis: string | null;
  /** The path of its bundle, once one is saved. */
  bundle: string | null;
  /** Set where the facts came from a fact source. For a fleet, `findings` above has one entry for each shared fault. */
  remote?: {
    source: string;
    fleet?: Fleet;
    /** Every host's own. */
    findings?: Finding[];
  };
}

export interface DiagnoseOptions extends Omit<CollectOptions, 'ids' | 'topics'> {
  symptom?: string;
}

/** Looks at this host and names its faults, with no model. */
export async function diagnose(services: Services, options: DiagnoseOptions = {}): Promise<Diagnosis> {
  const { sinceSecs = DEFAULT_SINCE_SECS } = options;
  const { symptom, topics } = await readSymptom(services, options.symptom);
  const results = await collectFacts(services, { ...options, topics, sinceSecs });
  const facts: Facts = factsById(results);
  const host = presentable(services, facts.host?.hostname ?? hostname());
  const findings = await judgeFacts(services, facts, { host, symptom, topics, sinceSecs });
  const probes = results.map((result) => presentableResult(services, result));
  const evidence = evidenceMarkdown(probes);
  return { host, symptom: symptom || null, findings, probes, evidence, analysis: null, bundle: null };
}

export async function readSymptom(services: Services, typed = ''): Promise<{ symptom: string; topics: string[] }> {
  const symptom = presentable(services, typed).trim().slice(0, MAX_SYMPTOM);
  const topics = topicsOf(
    symptom,
    (await listProbes(services)).flatMap(({ definition }) => definition.topics),
  );
  return { symptom, topics };
}
