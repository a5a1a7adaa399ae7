import { existsSync } from 'node:fs';
import { isAicError } from '@aic/plugin-sdk';
import { errorCode } from '../config/system-error.ts';
import { withFileLock } from '../store/file-lock.ts';
import type { AuditFiles } from './audit-files.ts';

/** Runs `open` between two appends, so that it sees no rotation or head half done. Where nobody can lock, nobody writes. */
export async function betweenAppends<T>(files: AuditFiles, open: () => T): Promise<T> {
  if (!existsSync(files.lock)) return open();
  try {
    return await withFileLock(files.lock, open);
  } catch (error) {
    const frozenWriter = isAicError(error) && error.code === 'store.locked';
    if (frozenWriter || ['EROFS', 'EACCES', 'EPERM'].includes(errorCode(error) ?? '')) return open();
    throw error;
  }
}
