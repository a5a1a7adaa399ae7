import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Context } from '../config/context.ts';
import { systemReason } from '../config/system-error.ts';
import { keyringPath, readKeyringFile, vaultFolder, withVaultLock } from './keyring-file.ts';
import { masterKeyFile, masterKeyPlace } from './master-key.ts';

export function hasKeys({ paths }: Context): boolean {
  return existsSync(keyringPath(paths)) || existsSync(masterKeyFile(paths));
}

/** Removes every alias, every data key and the master key. None of them has to be readable. */
export function destroyKeyring(context: Context): Promise<void> {
  const { paths } = context;
  return withVaultLock(paths, async () => {
    const removeFromKeychain = keychainRemoval(context);
    // Sorted, the aliases go before their keys, so an interruption leaves nothing that cannot be opened.
    for (const name of readdirSync(vaultFolder(paths)).sort()) {
      if (name !== '.lock') rmSync(join(vaultFolder(paths), name), { force: true });
    }
    rmSync(masterKeyFile(paths), { force: true });
    await removeFromKeychain?.();
  });
}

function keychainRemoval(context: Context): (() => Promise<void>) | undefined {
  try {
    const file = readKeyringFile(context.paths);
    if (file?.master_key !== 'keychain') return undefined;
    const place = masterKeyPlace(context, 'keychain', file.id);
    return () =>
      Promise.resolve(place.remove()).catch((error: unknown) =>
        context.warn(`${place.name} now opens nothing, but could not be removed: ${systemReason(error)}`),
      );
  } catch {
    // A damaged keyring no longer says where its master key is.
    return undefined;
  }
}
