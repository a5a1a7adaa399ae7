import type { Chat, Host } from '@aic/plugin-sdk';
import { count } from '@aic/plugin-sdk/terminal/amounts';
import { levelOf } from './alerts/severity.ts';
import { alertTitle, isAccepted, restored, type WebhookEvent } from './events/event.ts';
import { LogFollower } from './events/log-follower.ts';
import { logFiles } from './events/read-log.ts';

const POLL_MS = 500;
const MAX_AT_ONCE = 6;
const TELL_UNSHOWN_EVERY_MS = 60_000;

/** aicd is another process, so the chat follows its event log. A storm is told as a count, once a minute. */
export function showAlerts(host: Host, chat: Pick<Chat, 'notify' | 'closed'>, pollMs = POLL_MS): void {
  let follower: LogFollower | undefined;
  let unshown = 0;
  let toldAt = -Infinity;

  function look(): void {
    follower ??= new LogFollower(logFiles(host));
    const events = follower.next();
    const news = events.filter((event) => isAccepted(event) && event.action !== 'diagnosing');
    for (const event of news.slice(0, MAX_AT_ONCE)) chat.notify(...noteOf(restored(host, event)));
    unshown += news.slice(MAX_AT_ONCE).length + events.filter(({ action }) => action === 'rate_limited').length;
    if (unshown === 0 || Date.now() - toldAt < TELL_UNSHOWN_EVERY_MS) return;
    chat.notify(`${count(unshown, 'more alert event')}: see \`aic webhook list\`.`, 'warn');
    [unshown, toldAt] = [0, Date.now()];
  }

  function tryToLook(): void {
    try {
      look();
    } catch (error) {
      host.log.debug(`The webhook's event log cannot be followed: ${(error as Error).message}`);
    }
  }

  tryToLook();
  const timer = setInterval(tryToLook, pollMs).unref();
  chat.closed.addEventListener('abort', () => clearInterval(timer));
}

function noteOf(event: WebhookEvent): Parameters<Chat['notify']> {
  const { action, summary, severity, looked_at, finding, incident, bundle, reason } = event;
  const title = `Alert ${alertTitle(event)}`;
  if (action === 'received') {
    return [summary ? `${title}: ${summary}` : title, levelOf(severity) === 'sev1' ? 'crit' : 'warn'];
  }
  if (action === 'resolved') return [`${title} resolved.`, 'info'];
  if (action !== 'diagnosed') return [`${title} was not diagnosed. ${reason ?? ''}`, 'warn'];
  const kept = incident ? `Incident ${incident}` : `Bundle ${bundle ?? ''}`;
  const where = event.host === undefined && looked_at ? ` on this host, ${looked_at}` : '';
  return [`${title} was diagnosed${where}. ${finding ? `First finding: ${finding}` : 'No findings.'} ${kept}`, 'info'];
}
