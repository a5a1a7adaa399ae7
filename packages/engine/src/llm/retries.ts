import { setTimeout as sleep } from 'node:timers/promises';
import type { Context } from '../config/context.ts';
import type { Backend, ReplyEvent } from './backend.ts';
import { ProviderFailure } from './failure.ts';
import type { Provider } from './provider/provider.ts';

const RETRIES = 2;
const FIRST_BACKOFF_MS = 500;
const LONGEST_WAIT_MS = 30_000;
const NOTICEABLE_WAIT_MS = 3000;

/** Tries again after a passing failure or a refused parameter, but never once text is out: it would be shown twice. */
export async function* withRetries(
  { debug, warn }: Context,
  { name }: Provider,
  backend: Backend,
  attempt: () => AsyncIterable<ReplyEvent>,
  signal: AbortSignal | undefined,
): AsyncGenerator<ReplyEvent> {
  let retries = 0;
  for (;;) {
    let emitted = false;
    try {
      for await (const event of attempt()) {
        emitted = true;
        yield event;
      }
      return;
    } catch (error) {
      if (emitted || !(error instanceof ProviderFailure)) throw error;
      debug(`llm: a try at ${name} failed: ${error.kind}`);
      if (error.kind === 'rejected' && backend.adapt?.(error)) continue;

      const wait = Math.max(error.details.retryAfterMs ?? 0, backoff(retries));
      if (!error.isPassing || retries++ === RETRIES || wait > LONGEST_WAIT_MS) throw error;
      if (wait >= NOTICEABLE_WAIT_MS) warn(`Provider "${name}" is busy: trying again in ${Math.round(wait / 1000)} s.`);
      await sleep(wait, undefined, { signal });
    }
  }
}

/** With jitter, so that processes that failed together do not return together. */
function backoff(retries: number): number {
  return FIRST_BACKOFF_MS * 2 ** retries * (1 - Math.random() / 4);
}
