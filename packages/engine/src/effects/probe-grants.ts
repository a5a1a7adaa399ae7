import { join } from 'node:path';
import type { Services } from '../registry/services.ts';
import { readDisposableJson, writePrivateFile } from '../store/private-files.ts';
import { withFileLock } from '../store/file-lock.ts';

/** The user's yes to one plugin running one exact argv. It means nothing to `run_command`. */
export interface ProbeGrant {
  plugin: string;
  argv: readonly string[];
}

export function hasProbeGrant(services: Services, { plugin, argv }: ProbeGrant): boolean {
  return readGrants(services).some(
    (grant) => grant.plugin === plugin && JSON.stringify(grant.argv) === JSON.stringify(argv),
  );
}

export async function saveProbeGrant(services: Services, { plugin, argv }: ProbeGrant): Promise<void> {
  await services.audit.record('probe_granted', { plugin, argv });
  await changeGrants(services, (grants) => [...grants, { plugin, argv }]);
}

/** So that a later plugin of the same name inherits nothing. */
export function revokeProbeGrants(services: Services, plugin: string): Promise<void> {
  return changeGrants(services, (grants) => grants.filter((grant) => grant.plugin !== plugin));
}

async function changeGrants(services: Services, change: (grants: ProbeGrant[]) => ProbeGrant[]): Promise<void> {
  const file = grantsFile(services);
  await withFileLock(`${file}.lock`, () => {
    const grants = change(readGrants(services));
    writePrivateFile(file, `${JSON.stringify({ schema_version: 1, grants }, null, 2)}\n`);
  });
}

/** A damaged file grants nothing, and the user is asked again. */
function readGrants(services: Services): ProbeGrant[] {
  const { grants } = (readDisposableJson(grantsFile(services)) ?? {}) as { grants?: unknown };
  return Array.isArray(grants) ? (grants as ProbeGrant[]) : [];
}

function grantsFile({ paths }: Services): string {
  return join(paths.state, 'probe-grants.json');
}
