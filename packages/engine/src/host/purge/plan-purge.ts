import { AicError, type PurgeItem, type PurgeScope } from '@aic/plugin-sdk';
import type { Services } from '../../registry/services.ts';
import { destroyKeyring, hasKeys } from '../../store/destroy-keyring.ts';
import { readKeyringFile } from '../../store/keyring-file.ts';
import { Vault } from '../../store/vault.ts';
import { systemReason } from '../../config/system-error.ts';
import { createHost } from '../create-host.ts';
import { usedAliases } from './used-aliases.ts';

/** What a purge would remove, in the order in which it must. It changes nothing. */
export async function planPurge(services: Services, scope: PurgeScope): Promise<PurgeItem[]> {
  const host = createHost(services);
  const items: PurgeItem[] = [];
  for (const { definition: owner } of await services.registry.list('dataOwners')) {
    items.push(...(await owner.find(scope, host)));
  }
  if (scope.kind === 'all') {
    const keys = { description: 'every alias and every key', remove: () => destroyKeyring(services) };
    return hasKeys(services) ? [...items, keys] : items;
  }
  if (items.length === 0 && scope.kind !== 'older-than') {
    throw new AicError('purge.not-found', `No ${scope.kind}'s id starts with ${scope.id}.`, {
      hint: 'Check the id. Nothing was removed.',
    });
  }
  return [...items, ...orphanedAliases(services, scope, items.length > 0)];
}

/** Those that only the removed data used and, in a purge by age, old ones that nothing uses. */
function orphanedAliases(services: Services, scope: PurgeScope, removesData: boolean): PurgeItem[] {
  let vault: Vault;
  try {
    if (!readKeyringFile(services.paths)) return [];
    vault = new Vault(services);
  } catch (error) {
    services.warn(`Aliases stay, since the vault cannot be opened. ${systemReason(error)}`);
    return [];
  }
  const before = usedAliases(services);
  const isOld = (addedAt: Date): boolean => scope.kind === 'older-than' && addedAt < scope.before;
  if (!removesData && !vault.some((alias, addedAt) => isOld(addedAt) && !before.has(alias))) return [];
  return [
    {
      description: 'the aliases that no other data uses',
      async remove() {
        const after = usedAliases(services);
        await vault.drop((alias, addedAt) => !after.has(alias) && (before.has(alias) || isOld(addedAt)));
      },
    },
  ];
}
