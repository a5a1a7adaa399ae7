import { AicError, isAicError, type FactRequest, type Host, type RemoteHost } from '@aic/plugin-sdk';
import { systemReason } from '../../config/system-error.ts';
import type { Services } from '../../registry/services.ts';
import { presentable } from '../report/presentable.ts';

export type Gathered = { hosts: [RemoteHost, ...RemoteHost[]] } | { hosts?: undefined; lack: AicError };

/** Asks every fact source. With no host to show for it, `lack` says why. */
export async function gather(services: Services, host: Host, request: FactRequest): Promise<Gathered> {
  const sources = await services.registry.list('factSources');
  const answers = await Promise.allSettled(sources.map(async ({ definition }) => definition.gather(request, host)));
  request.signal?.throwIfAborted();
  const failures = answers.flatMap((answer): unknown[] => (answer.status === 'rejected' ? [answer.reason] : []));
  const lists = answers.flatMap((answer) => (answer.status === 'fulfilled' && answer.value ? [answer.value] : []));

  const [first, ...others] = lists.flat();
  if (first) {
    for (const failure of failures) services.warn(`Some hosts may be missing: ${systemReason(failure)}`);
    return { hosts: [first, ...others] };
  }

  const [failure] = failures;
  const lack = (reason: string, hint: string): Gathered => {
    const message = presentable(services, `There are no facts about ${request.host?.given ?? 'the fleet'}. ${reason}`);
    const exitCode = isAicError(failure) ? failure.exitCode : 1;
    return { lack: new AicError('diagnose.no-facts', message, { hint, exitCode, cause: failure }) };
  };
  if (failures.length > 0) return lack(systemReason(failure), isAicError(failure) ? failure.hint : 'Run aic doctor.');
  if (lists.length === 0) {
    return lack(
      'No Prometheus backend is configured.',
      'Add [observability.backends.NAME] to the config, with backend_type = "Prometheus" and a url.',
    );
  }
  return request.host
    ? lack(
        'No backend has node-exporter metrics for it.',
        'aic diagnose --fleet --json lists the hosts that are known.',
      )
    : lack('No backend has node-exporter metrics.', 'Have Prometheus scrape node exporter on each host.');
}
