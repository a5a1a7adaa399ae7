import { accessSync, constants } from 'node:fs';
import { attempt, below, tryList, tryStat } from '../../procfs/read.ts';

export const JOURNALCTL = ['journalctl', '--no-pager', '--quiet'];

/** journalctl exits 0 with nothing both where there is no journal and where this user may not read it. */
export function journalAccess(root: string): 'absent' | 'closed' | 'readable' {
  if (!tryStat(root, '/run/systemd/journal')) return 'absent';
  const canRead = (file: string): boolean | undefined =>
    attempt(() => {
      accessSync(below(root, file), constants.R_OK);
      return true;
    });
  const files = ['/run/log/journal', '/var/log/journal'].flatMap((folder) =>
    (tryList(root, folder) ?? []).map((machine) => `${folder}/${machine}/system.journal`),
  );
  if (files.length === 0) return 'absent';
  return files.some(canRead) ? 'readable' : 'closed';
}

export function sinceFlag(sinceSecs: number): string {
  return `--since=@${Math.max(0, Math.floor(Date.now() / 1000 - sinceSecs))}`;
}
