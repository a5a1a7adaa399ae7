import { readdirSync, statSync, type Dirent } from 'node:fs';
import { basename } from 'node:path';
import { errorCode } from '../config/system-error.ts';
import { realPath } from '../policy/real-path.ts';
import { isSecretName } from '../policy/secret-paths.ts';

/** A scan's work is counted in entries. Opening a folder takes about as long as looking at this many. */
const FOLDER_COST = 10;
const NEVER_SCANNED = new Set(['/proc', '/sys', '/dev']);

export interface ScanBounds {
  entries: number;
  /** Folders of these names are not entered. */
  skip: readonly string[];
}

/** For the workspace, before every command. Dependencies would use it all up. */
export const QUICK_SCAN: ScanBounds = { entries: 10_000, skip: ['.git', 'node_modules'] };
/** For the operands of a command of which nothing else is known. */
export const OPERAND_SCAN: ScanBounds = { entries: 30_000, skip: [] };
/** For a folder whose contents the command is going to read. */
export const DEEP_SCAN: ScanBounds = { entries: 500_000, skip: [] };

export interface Scan {
  /** With links resolved. */
  secrets: string[];
  /** False if it hit its bound, or met a folder that it could not look into. */
  complete: boolean;
}

/** Finds what is masked for its name, at or below `roots`. The shallowest come first, since that is where most are. */
export function scanSecretNames(roots: readonly string[], { entries, skip }: ScanBounds): Scan {
  const scan: Scan = { secrets: [], complete: true };
  const folders: string[] = [];
  const visit = (path: string, name: string, isFolder: boolean): void => {
    // A folder called `credentials` or `id_maps` is usually source code; `.ssh` is not.
    if (isSecretName(name) && (isFolder ? name.startsWith('.') : !leadsToFolder(path)))
      scan.secrets.push(realPath(path));
    else if (isFolder && !NEVER_SCANNED.has(path)) folders.push(path);
  };
  for (const root of new Set(roots)) {
    const real = realPath(root);
    visit(real, isSecretName(basename(root)) ? basename(root) : basename(real), leadsToFolder(real));
  }

  let left = entries;
  for (const folder of folders) {
    if (left <= 0) return { ...scan, complete: false };
    const listed = list(folder);
    if (!listed) scan.complete = false;
    left -= FOLDER_COST + (listed?.length ?? 0);
    const prefix = folder === '/' ? folder : `${folder}/`;
    for (const entry of listed ?? []) {
      if (!skip.includes(entry.name)) visit(prefix + entry.name, entry.name, entry.isDirectory());
    }
  }
  return scan;
}

/** Undefined where a command might find what this does not, as in a folder whose name is not UTF-8. */
function list(folder: string): Dirent[] | undefined {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    return errorCode(error) === 'EACCES' ? [] : undefined;
  }
}

function leadsToFolder(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
  } catch {
    return false;
  }
}
