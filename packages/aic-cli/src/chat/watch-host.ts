import { systemReason } from '@aic/engine/config/system-error';
import { isWorsening } from '@aic/engine/monitor/levels';
import { startMonitor } from '@aic/engine/monitor/start-monitor';
import type { LevelChange } from '@aic/plugin-sdk';
import type { ChatSession } from './chat-session.ts';

/** Feeds the status bar, the alerts and the plugins from the monitor. The function that it returns stops that. */
export function watchHost(session: ChatSession): () => Promise<unknown> {
  const { services, host, chat, view } = session;
  // One at a time, so that no subscriber hears of a recovery while it is still busy with the fault.
  let told: Promise<unknown> = Promise.resolve();
  const monitor = startMonitor(services, {
    onStatus(status) {
      session.hostStatus = status;
      view.refresh();
    },
    onChange(change) {
      if (session.alertsArmed) alert(session, change);
      told = told
        .then(() => host.emit('monitor.changed', { ...change, chat }))
        .catch((error: unknown) => services.warn(systemReason(error)));
    },
  });
  return () => {
    monitor.stop();
    return told;
  };
}

function alert({ chat }: ChatSession, change: LevelChange): void {
  if (isWorsening(change)) chat.notify(`⚠ ${change.message}`, change.to === 'crit' ? 'crit' : 'warn');
  else chat.notify(`✓ ${change.message}`);
}
