import { AicError } from '@aic/plugin-sdk';
import type { Services } from '../registry/services.ts';
import { setTrustedHash, trustedHash } from './trust-store.ts';
import { readWorkspaceFile, workspaceFilePath, type WorkspaceFile } from './workspace-file.ts';

/** Accepts the workspace's `.aic.toml` as it now reads, and returns what was accepted. */
export async function trustWorkspace(services: Services): Promise<WorkspaceFile> {
  const file = readWorkspaceFile(services);
  if (!file) {
    throw new AicError('trust.no-file', `There is no ${workspaceFilePath(services)} to trust.`, {
      hint: 'Run aic trust inside a project that has a .aic.toml at its git root.',
    });
  }
  const accepted = Object.fromEntries(file.loosening.map(({ key, values }) => [key, values]));
  // Trust that cannot be recorded is not given.
  await services.audit.record('trust_granted', { path: file.path, sha256: file.sha256, accepted });
  await setTrustedHash(services.paths, file.path, file.sha256);
  return file;
}

/** Works whether the file is there, broken or gone. */
export async function revokeTrust(services: Services): Promise<{ path: string; revoked: boolean }> {
  const path = workspaceFilePath(services);
  const sha256 = trustedHash(services.paths, path);
  if (sha256 === undefined) return { path, revoked: false };
  await setTrustedHash(services.paths, path, undefined);
  await services.audit.tryRecord('trust_revoked', { path, sha256 });
  return { path, revoked: true };
}
