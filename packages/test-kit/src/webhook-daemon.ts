import { readJsonLines } from '@aic/engine/store/json-lines';
import { startServer, type RealServer } from './real-server.ts';
import { binPath } from './run-program.ts';
import type { ScratchHome } from './scratch-home.ts';
import { waitFor } from './wait-for.ts';

type LoggedEvent = Partial<Record<string, string>>;

/** The built aicd, with its webhook on a free loopback port. `config` goes on from within `[aicd.webhook]`. */
export function startWebhookDaemon(scratch: ScratchHome, config = ''): Promise<RealServer> {
  return startServer({
    argv(address) {
      scratch.writeConfig(`[aicd.webhook]\nenabled = true\nlisten_addr = "${address}"\n${config}`);
      return [process.execPath, binPath('aicd')];
    },
    env: scratch.env,
    readyPath: '/health',
  });
}

/** Waits for the first event that has these keys and values. */
export function webhookEvent({ paths }: ScratchHome, wanted: LoggedEvent, timeoutMs?: number): Promise<LoggedEvent> {
  const events = (): LoggedEvent[] =>
    readJsonLines(`${paths.state}/webhook-events.jsonl`, () => undefined) as LoggedEvent[];
  return waitFor(
    () => `${JSON.stringify(wanted)} in ${JSON.stringify(events(), null, 1)}`,
    () => events().find((event) => Object.entries(wanted).every(([key, value]) => event[key] === value)),
    timeoutMs,
  );
}
