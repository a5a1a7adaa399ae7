import { join } from 'node:path';
import type { Paths } from '../config/paths.ts';
import { withFileLock } from '../store/file-lock.ts';
import { readDisposableJson, writePrivateFile } from '../store/private-files.ts';

interface TrustStore {
  schema_version: 1;
  /** By the path of each `.aic.toml`. */
  files: Record<string, { sha256: string; trusted_at: string } | undefined>;
}

/** The hash that a workspace file had when the user trusted it. */
export function trustedHash(paths: Paths, file: string): string | undefined {
  return readStore(paths).files[file]?.sha256;
}

/** Trusts a file with that hash or, given none, no longer. */
export async function setTrustedHash(paths: Paths, file: string, sha256: string | undefined): Promise<void> {
  await withFileLock(`${storeFile(paths)}.lock`, () => {
    const store = readStore(paths);
    store.files[file] = sha256 === undefined ? undefined : { sha256, trusted_at: new Date().toISOString() };
    writePrivateFile(storeFile(paths), `${JSON.stringify(store, null, 2)}\n`);
  });
}

/** A damaged store trusts nothing. */
function readStore(paths: Paths): TrustStore {
  const stored = readDisposableJson(storeFile(paths)) as Partial<TrustStore> | null | undefined;
  return { schema_version: 1, ...stored, files: { ...stored?.files } };
}

function storeFile(paths: Paths): string {
  return join(paths.state, 'trust.json');
}
