import { get } from 'node:http';
import { isAicError, type DoctorOptions, type DoctorResult, type Host } from '@aic/plugin-sdk';
import { count } from '@aic/plugin-sdk/terminal/amounts';
import { readEvents } from './events/read-log.ts';
import { formatAddress, parseListenAddress, refuseOpenDoor, type ListenAddress } from './http/listen-address.ts';
import { waitingJobs } from './queue/journal.ts';
import { readSecret, readSettings, type Settings } from './settings.ts';

const ANSWER_MS = 5000;
const RECENT_MS = 60 * 60 * 1000;
const WILDCARDS: Partial<Record<string, string>> = { '0.0.0.0': '127.0.0.1', '::': '::1' };

export async function checkWebhook(host: Host, { signal }: Pick<DoctorOptions, 'signal'>): Promise<DoctorResult> {
  try {
    const settings = await readSettings(host);
    if (!settings.enabled) return { status: 'pass', detail: 'Off.' };
    const address = parseListenAddress(settings.listen_addr);
    const answerer = await whoAnswers(address, signal);
    if (answerer === 'aicd') return checkRunning(host, settings, formatAddress(address));
    // Only now: a running aicd may have its secret from an environment that this shell lacks.
    refuseOpenDoor(address, await readSecret(host, settings));
    if (answerer === 'another') {
      const detail = `Another program has ${formatAddress(address)}, or aicd does not answer there.`;
      return { status: 'fail', detail, remedy: 'Change aicd.webhook.listen_addr, and run `aic daemon restart`.' };
    }
    const waiting = count(waitingJobs(host).length, 'alert');
    const detail = `It is enabled, but nothing listens on ${formatAddress(address)}. ${waiting} waiting.`;
    return { status: 'warn', detail, remedy: 'Run `aic daemon restart`.' };
  } catch (error) {
    if (isAicError(error)) return { status: 'fail', detail: error.message, remedy: error.hint };
    throw error;
  }
}

function checkRunning(host: Host, settings: Settings, address: string): DoctorResult {
  const detail = `Listening on ${address}; ${count(waitingJobs(host).length, 'alert')} waiting.`;
  const troubles = readEvents(host).filter(
    ({ action, ts }) => ['failed', 'unauthorized'].includes(action) && Date.now() - Date.parse(ts) < RECENT_MS,
  );
  const last = troubles.at(-1);
  if (last) {
    const reason = host.forTerminal(last.reason ?? last.action);
    return {
      status: 'warn',
      detail: `${detail} ${troubles.length} refused or failed in the last hour, the last from ${last.source}: ${reason}`,
      remedy: "Run `aic webhook list`, and check the sender's URL and secret.",
    };
  }
  if (settings.open_incident && !settings.auto_diagnose) {
    const remedy = 'Set aicd.webhook.auto_diagnose = true.';
    return { status: 'warn', detail: `${detail} open_incident does nothing without auto_diagnose.`, remedy };
  }
  return { status: 'pass', detail };
}

function whoAnswers({ ip, port }: ListenAddress, signal: AbortSignal): Promise<'aicd' | 'another' | 'nobody'> {
  return new Promise((resolve) => {
    const target = { host: WILDCARDS[ip] ?? ip, port, path: '/health' };
    const request = get({ ...target, agent: false, timeout: ANSWER_MS, signal }, (response) => {
      resolve(response.headers.server === 'aicd' ? 'aicd' : 'another');
      response.destroy();
    });
    request.on('timeout', () => request.destroy());
    request.on('error', ({ syscall }: NodeJS.ErrnoException) => resolve(syscall === 'connect' ? 'nobody' : 'another'));
  });
}
