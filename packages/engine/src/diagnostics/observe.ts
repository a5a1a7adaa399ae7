import type { Observation } from '@aic/plugin-sdk';
import type { Services } from '../registry/services.ts';
import { factsById } from './collect/probe-result.ts';
import { diagnose, type DiagnoseOptions } from './diagnose.ts';

/** This host's raw facts with their findings, to keep or compare. */
export async function observe(services: Services, options: DiagnoseOptions = {}): Promise<Observation> {
  const at = new Date().toISOString();
  const { probes, evidence, findings } = await diagnose(services, { ...options, alsoIds: ['packages'] });
  return { at, facts: factsById(probes), evidence, findings };
}
