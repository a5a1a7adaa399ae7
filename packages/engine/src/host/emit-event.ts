import { isAicError, type EventName, type Events, type Host } from '@aic/plugin-sdk';
import { systemReason } from '../config/system-error.ts';
import type { Services } from '../registry/services.ts';

/** Calls an event's subscribers one after another, and returns their answers. */
export async function emitEvent<Name extends EventName>(
  { registry, warn }: Services,
  host: Host,
  event: Name,
  payload: Events[Name]['payload'],
): Promise<NonNullable<Events[Name]['result']>[]> {
  const results: NonNullable<Events[Name]['result']>[] = [];
  const failures: { id: string; error: unknown }[] = [];
  for (const { definition: subscriber } of await registry.list('subscribers')) {
    if (subscriber.event !== event) continue;
    try {
      const result = await subscriber.handle(payload as never, host);
      if (result !== undefined) results.push(result);
    } catch (error) {
      failures.push({ id: subscriber.id, error });
    }
  }
  // An incident that was opened stays so, though a team's subscriber then failed to announce it.
  const refusal = results.length === 0 ? failures.map(({ error }) => error).find(isAicError) : undefined;
  for (const { id, error } of failures)
    if (error !== refusal) warn(`${id} could not handle ${event}: ${systemReason(error)}`);
  if (refusal) throw refusal;
  return results;
}
