import { rmSync } from 'node:fs';
import type { Host } from '@aic/plugin-sdk';
import { folderOf, keyOf } from './layout.ts';

/** The files go first: on a full disk, the keyring cannot be rewritten until they have. */
export async function removeIncident(host: Host, id: string): Promise<void> {
  // A writer may add a file meanwhile.
  rmSync(folderOf(host, id), { recursive: true, force: true, maxRetries: 3 });
  await host.store.destroyKey(keyOf(id));
}
