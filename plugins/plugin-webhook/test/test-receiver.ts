import { createHost } from '@aic/engine/host/create-host';
import type { Hooks } from '@aic/engine/registry/registry';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome, type ScratchHome } from '@aic/test-kit/scratch-home';
import { waitFor } from '@aic/test-kit/wait-for';
import type { Order } from '../src/diagnosis/diagnose-alert.ts';
import type { Outcome, WebhookEvent } from '../src/events/event.ts';
import { readEvents } from '../src/events/read-log.ts';
import { startReceiver } from '../src/receiver.ts';
import { readSettings, type Settings } from '../src/settings.ts';

interface Options {
  scratch?: ScratchHome;
  settings?: Partial<Settings>;
  secret?: string;
  /** Another plugin's. */
  hooks?: Hooks;
  /** Each diagnosis then lasts until the test ends it. */
  held?: boolean;
  requestMs?: number;
}

export function hostOn(scratch = scratchHome(), hooks: Hooks = {}) {
  const engine = scratchEngine(scratch, [{ plugin: 'other', hooks }]);
  return { scratch, host: createHost(engine), warnings: engine.warnings };
}

export function anEvent(changes: Partial<WebhookEvent> = {}): WebhookEvent {
  const alert = { alert: 'DiskFull', severity: 'critical', fingerprint: 'a1b2' };
  return { ts: new Date().toISOString(), source: 'grafana', action: 'received', ...alert, ...changes };
}

/** Call in a `describe`. Starts real receivers on loopback, with the test in place of the child, and stops them. */
export function useReceivers() {
  const running: (() => Promise<void>)[] = [];
  afterEach(() => Promise.all(running.splice(0).map((stop) => stop())));

  return async ({ scratch = scratchHome(), settings, secret, hooks, held, requestMs }: Options = {}) => {
    const { host } = hostOn(scratch, hooks);
    const stopping = new AbortController();
    const orders: (Order & { finish(outcome?: Outcome): void })[] = [];
    const diagnose = (order: Order) =>
      new Promise<Outcome>((resolve, reject) => {
        const finish = (outcome: Outcome = { action: 'diagnosed', bundle: '/bundle.md' }) => resolve(outcome);
        orders.push({ ...order, finish });
        if (!held) finish();
        else if (stopping.signal.aborted) reject(new Error('stopped'));
        else stopping.signal.addEventListener('abort', () => reject(new Error('stopped')));
      });
    const receiver = await startReceiver(host, {
      settings: { ...(await readSettings(host)), ...settings },
      address: { ip: '127.0.0.1', port: 0 },
      signal: stopping.signal,
      log: () => undefined,
      ...{ secret, diagnose, requestMs },
    });
    const stop = async () => {
      if (stopping.signal.aborted) return;
      stopping.abort();
      await receiver.stop();
    };
    running.push(stop);

    const url = `http://127.0.0.1:${receiver.port}`;
    const events = (action?: string) => readEvents(host).filter((event) => !action || event.action === action);
    return {
      ...{ scratch, host, url, port: receiver.port, orders, stop, events },
      logged: (action: string, count = 1) => waitFor(`${count} × ${action}`, () => events(action)[count - 1]),
      ordered: (count: number) => waitFor(`${count} diagnoses`, () => orders[count - 1]),
      async post(body: unknown, { path = '/webhook/alertmanager', headers = {}, method = 'POST' } = {}) {
        const text = typeof body === 'string' ? body : JSON.stringify(body);
        const response = await fetch(url + path, { method, headers, body: text });
        return { status: response.status, body: (await response.json()) as Record<string, unknown> };
      },
    };
  };
}
