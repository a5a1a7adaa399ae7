import { AicError, type PurgeItem, type PurgeScope } from '@aic/plugin-sdk';
import { systemReason } from '../../config/system-error.ts';
import type { Services } from '../../registry/services.ts';

/** Removes all that it can, and then throws if anything is left. */
export async function runPurge({ audit }: Services, scope: PurgeScope, items: readonly PurgeItem[]): Promise<void> {
  const asked =
    scope.kind === 'older-than' ? { scope: scope.kind, before: scope.before.toISOString() } : { scope: scope.kind };
  // This one is there even if the purge is killed halfway.
  await audit.tryRecord('purge_started', { ...asked, items: items.map(({ description }) => description) });
  const removed: string[] = [];
  const failed: string[] = [];
  for (const item of items) {
    try {
      await item.remove();
      removed.push(item.description);
    } catch (error) {
      failed.push(`${item.description} (${systemReason(error)})`);
    }
  }
  await audit.tryRecord('purge', { ...asked, removed, failed });
  if (failed.length === 0) return;
  throw new AicError('purge.incomplete', `Not everything could be removed: ${failed.join('; ')}.`, {
    hint: 'The rest is gone. Mend the cause, and run the same purge again.',
  });
}
