import { setTimeout as sleep } from 'node:timers/promises';

/** Polls until `check` gives something truthy, and returns it. `what` completes "Gave up waiting for …". */
export async function waitFor<T>(
  what: string | (() => string),
  check: () => T | Promise<T>,
  timeoutMs = 20_000,
): Promise<NonNullable<T>> {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    const value = await check();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${typeof what === 'string' ? what : what()}`);
    await sleep(10);
  }
}
