import { randomBytes } from 'node:crypto';
import type { Context } from '../config/context.ts';
import { supersedeKeyringFile, withVaultLock, wrapKey } from './keyring-file.ts';
import { Keyring } from './keyring.ts';
import { masterKeyPlace, type MasterKeyStore } from './master-key.ts';
import { KEY_BYTES } from './sealing.ts';

export interface Rotation {
  store: MasterKeyStore;
  place: string;
  /** How many keys the new master key wraps. */
  keys: number;
}

/** Replaces the master key, in `store` if that is given and else where it is. Writers wait, and readers never notice. */
export function rotateKeys(context: Context, store?: MasterKeyStore): Promise<Rotation> {
  return withVaultLock(context.paths, async () => {
    const { steps, rotation } = planRotation(context, store);
    for (const step of steps) await step();
    return rotation;
  });
}

/** Each step is atomic, and after each the keyring on disk has its master key where it says. */
export function planRotation(
  context: Context,
  wanted?: MasterKeyStore,
): { steps: (() => void | Promise<void>)[]; rotation: Rotation } {
  const keyring = new Keyring(context).open();
  const { file, master } = keyring;
  const store = wanted ?? file.master_key;
  const from = masterKeyPlace(context, file.master_key, file.id);
  const to = masterKeyPlace(context, store, file.id);
  const next = randomBytes(KEY_BYTES);

  const keys = { ...file.keys };
  for (const id of Object.keys(keys)) {
    const key = keyring.key(id);
    if (key) keys[id] = wrapKey(next, id, key);
    else context.warn(`The key of ${id} is damaged, and was left as it is.`);
  }
  const commit = (): void => supersedeKeyringFile(context.paths, { ...file, master_key: store, keys });
  const steps =
    store === file.master_key
      ? [() => to.write([next, master]), commit, () => to.write([next])]
      : [() => to.write([next]), commit, () => from.remove()];
  return { steps, rotation: { store, place: to.name, keys: Object.keys(keys).length } };
}
