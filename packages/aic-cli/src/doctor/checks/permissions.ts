import { chmodSync, statSync } from 'node:fs';
import { auditFiles } from '@aic/engine/audit/audit-files';
import type { Context } from '@aic/engine/config/context';
import { isReference, secretSettings } from '@aic/engine/config/secret-settings';
import { masterKeyFile } from '@aic/engine/store/master-key';
import type { DoctorCheck } from '@aic/plugin-sdk';

const OTHERS = 0o077;

export function permissionsCheck({ paths, config }: Context): DoctorCheck {
  return {
    id: 'permissions',
    name: 'Permissions',
    run() {
      const { key, log } = auditFiles(paths);
      const holdsSecrets = secretSettings(config).some(({ reference }) => !isReference(reference));
      const open = [
        ...(holdsSecrets ? [paths.configFile] : []),
        key,
        masterKeyFile(paths),
        log,
        paths.state,
        paths.data,
      ]
        .map((path) => ({ path, mode: statSync(path, { throwIfNoEntry: false })?.mode ?? 0 }))
        .filter(({ mode }) => (mode & OTHERS) !== 0);
      if (open.length === 0) return { status: 'pass', detail: 'Keys, logs and data are private to you.' };
      const list = open.map(({ path }) => path).join(', ');
      return {
        status: 'warn',
        detail: `Other users have access to ${list}.`,
        remedy: 'Run `aic doctor --fix`, or `chmod go=` on each.',
        fix() {
          for (const { path, mode } of open) chmodSync(path, mode & 0o700);
          return `Made ${list} private.`;
        },
      };
    },
  };
}
