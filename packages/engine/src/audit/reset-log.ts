import { existsSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Context } from '../config/context.ts';
import { withFileLock } from '../store/file-lock.ts';
import { auditFiles, rotatedLogs } from './audit-files.ts';
import type { AuditLog } from './audit-log.ts';
import { verifyLog } from './verify-log.ts';

/** Moves the chain into a folder of its own, which is returned. The new chain's first entry says how the old one stood. */
export async function resetLog(services: Context & { audit: AuditLog }): Promise<string> {
  const files = auditFiles(services.paths);
  const { status, entries } = await verifyLog(services);
  const archive = await withFileLock(files.lock, () => {
    const folder = mkdtempSync(join(files.folder, `audit-before-${new Date().toISOString().slice(0, 10)}-`));
    for (const file of [...rotatedLogs(files), files.log, files.head].filter(existsSync)) {
      renameSync(file, join(folder, basename(file)));
    }
    rmSync(files.anchor, { force: true });
    return folder;
  });
  await services.audit.record('audit_reset', { archive, previous_status: status, previous_entries: entries });
  return archive;
}
