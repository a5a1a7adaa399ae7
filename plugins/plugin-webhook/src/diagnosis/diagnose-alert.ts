import { isAicError, type DiagnosisReport, type Host } from '@aic/plugin-sdk';
import type { Outcome } from '../events/event.ts';
import type { Job } from '../queue/journal.ts';
import { proposeIncident } from './incident.ts';

const LOOK_BACK_MS = 60 * 60 * 1000;

/** What aicd asks of a child. It carries the settings, since the config may have changed after aicd started. */
export interface Order {
  job: Job;
  analyze: boolean;
  openIncident: boolean;
}

export async function diagnoseAlert(host: Host, order: Order, signal?: AbortSignal): Promise<Outcome> {
  let report: DiagnosisReport;
  try {
    report = await diagnose(host, order, signal);
  } catch (error) {
    if (!isAicError(error) || error.code !== 'diagnose.no-facts') throw error;
    const guess = order.job.alert.isHostGuessed
      ? " That name is from the alert's words: a host label overrides it."
      : '';
    return { action: 'other_host', reason: `${error.message}${guess}` };
  }
  signal?.throwIfAborted();

  const incident = order.openIncident
    ? await proposeIncident(host, order.job.alert, report).catch((error: unknown) => {
        host.log.warn(`No incident was opened: ${(error as Error).message}`);
        return undefined;
      })
    : undefined;
  return {
    action: report.bundle === null && incident === undefined ? 'failed' : 'diagnosed',
    bundle: report.bundle ?? undefined,
    incident,
    looked_at: report.host,
    finding: report.auto_findings[0]?.message,
    fact_source: report.fact_source ?? undefined,
  };
}

function diagnose(host: Host, { job, analyze }: Order, signal?: AbortSignal): Promise<DiagnosisReport> {
  const { name, summary, host: about } = job.alert;
  // An alert may have waited through a restart, and what caused it is still news.
  const since = new Date(Math.min(Date.parse(job.received_at), Date.now()) - LOOK_BACK_MS).toISOString();
  const symptom = summary === undefined || summary === name ? name : `${name}: ${summary}`;
  return host.diagnose({ symptom, host: about, since, analyze, bundle: name, signal });
}
