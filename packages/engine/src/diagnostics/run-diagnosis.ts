import { AicError, type DiagnoseRequest, type DiagnosisReport } from '@aic/plugin-sdk';
import { parseTime } from '../config/durations.ts';
import { isOn } from '../config/switches.ts';
import { systemReason } from '../config/system-error.ts';
import type { Services } from '../registry/services.ts';
import { diagnoseWithChanges } from './compare/recent-changes.ts';
import type { Diagnosis } from './diagnose.ts';
import { writeBundle } from './report/bundle.ts';

/** For a caller with a user who is waiting. */
export interface Onlooker {
  during?: <Result>(label: string, work: Promise<Result>) => Promise<Result>;
  /** The findings, which are not kept waiting for a model. */
  found?: (diagnosis: Diagnosis) => void;
}

/** The whole of `aic diagnose`: the findings, then the model's analysis and the bundle if asked for, then the audit line. */
export async function runDiagnosis(
  services: Services,
  request: Omit<DiagnoseRequest, 'host'> = {},
  { during = (_, work) => work, found }: Onlooker = {},
  look: typeof diagnoseWithChanges = diagnoseWithChanges,
): Promise<Diagnosis> {
  const { symptom, since, provider, bundle, signal } = request;
  const sinceSecs = since === undefined ? undefined : secondsSince(since);
  const analysed = request.analyze === true && !isOn(services.env, 'AIC_LOCAL_NO_ANALYZE');
  // A provider asked for by name is checked first. A fault in the config must not cost the findings.
  if (analysed && provider !== undefined) (await import('../llm/open-model.ts')).openModel(services, provider);

  const diagnosis = await during('Looking', look(services, { symptom, sinceSecs, signal }));
  found?.(diagnosis);
  if (analysed) {
    const { analyse } = await import('./report/analyse.ts');
    diagnosis.analysis = await during('Asking the model', analyse(services, diagnosis, { provider, signal }));
  }
  if (bundle !== undefined && bundle !== false) diagnosis.bundle = await saveBundle(services, diagnosis, bundle);

  await services.audit.tryRecord('headless_diagnose', {
    ...(diagnosis.remote && { host: diagnosis.host, fact_source: diagnosis.remote.source }),
    symptom: diagnosis.symptom,
    findings: diagnosis.findings.map(({ rule_id, severity, subject }) => ({ rule_id, severity, subject })),
    ...(request.confidential && { symptom: null, findings: null }),
    analyzed: diagnosis.analysis !== null,
    bundle: diagnosis.bundle,
  });
  return diagnosis;
}

export function reportOf(diagnosis: Diagnosis): DiagnosisReport {
  const { host, symptom, evidence, analysis, findings, probes, bundle, remote } = diagnosis;
  const looks = probes.map(({ id, status, duration_ms, detail }) => ({ id, status, duration_ms, detail }));
  return {
    host,
    fact_source: remote?.source ?? null,
    symptom,
    evidence,
    analysis,
    auto_findings: remote?.findings ?? findings,
    probes: looks,
    recent_changes: diagnosis.changes ?? [],
    bundle,
    ...(remote?.fleet && { fleet: remote.fleet }),
  };
}

/** The disk that it is meant for may be the one that is full. */
async function saveBundle(services: Services, diagnosis: Diagnosis, label: string | true): Promise<string | null> {
  try {
    return await writeBundle(services, diagnosis, label === true ? undefined : label);
  } catch (error) {
    services.warn(`The bundle could not be saved in ${services.paths.data}: ${systemReason(error)}.`);
    return null;
  }
}

function secondsSince(typed: string): number {
  const now = new Date();
  // A duration may reach back further than a date can.
  const secs = (now.getTime() - (parseTime(typed, now).getTime() || 0)) / 1000;
  if (secs >= 0) return secs;
  throw new AicError('usage.time', `--since ${typed} is in the future.`, {
    hint: 'Give a time that has passed, or a duration such as 10m.',
    exitCode: 2,
  });
}
