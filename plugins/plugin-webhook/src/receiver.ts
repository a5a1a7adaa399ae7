import type { Host, RunningService, ServiceContext } from '@aic/plugin-sdk';
import type { Order } from './diagnosis/diagnose-alert.ts';
import { isAccepted, restored, type Outcome } from './events/event.ts';
import { readEvents } from './events/read-log.ts';
import { endpoints } from './http/endpoints.ts';
import type { ListenAddress } from './http/listen-address.ts';
import { listen } from './http/listen.ts';
import { Admission } from './intake/admission.ts';
import { Intake } from './intake/intake.ts';
import { JobQueue } from './queue/job-queue.ts';
import { waitingJobs } from './queue/journal.ts';
import type { Settings } from './settings.ts';

export interface ReceiverPlan extends ServiceContext {
  settings: Settings;
  address: ListenAddress;
  secret: string | undefined;
  diagnose: (order: Order) => Promise<Outcome>;
  /** How long a request may take to arrive. */
  requestMs?: number;
}

/** Puts the route together: endpoints → admission → the journal → the queue. It first takes up the jobs that were left. */
export async function startReceiver(host: Host, plan: ReceiverPlan): Promise<RunningService & { port: number }> {
  const { settings, signal, log } = plan;
  const left = waitingJobs(host).map((job) => restored(host, job));
  const since = Date.now() - settings.dedup_ttl_secs * 1000;
  const recent = readEvents(host).filter((event) => isAccepted(event) && Date.parse(event.ts) > since);
  const admission = new Admission(settings);
  admission.restore(restored(host, recent), left);

  const queue = new JobQueue(host, {
    signal,
    log,
    maxDiagnoses: settings.max_concurrent,
    diagnose: (job) => plan.diagnose({ job, analyze: settings.analyze, openIncident: settings.open_incident }),
    onFinished: (job, { action }) => admission.finish(job, { failed: action === 'failed' }),
  });
  const intake = new Intake(host, admission, (jobs) => queue.add(jobs), log);
  const listener = await listen(plan.address, endpoints(intake, plan.secret), plan.requestMs);
  // Only now, since holding the port shows that no other aicd is at work on them.
  queue.add(left);
  return {
    port: listener.port,
    async stop() {
      await Promise.all([listener.close(), queue.stop()]);
    },
  };
}
