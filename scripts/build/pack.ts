import { mkdirSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { create } from 'tar';
import { dist } from './layout.ts';

/** Packs a folder as npm would, into `dist/packages`. The same files give the same bytes, which lockfiles rely on. */
export async function packFolder(folder: string, packageName: string): Promise<void> {
  mkdirSync(join(dist, 'packages'), { recursive: true });
  const file = join(dist, 'packages', `${basename(packageName)}.tgz`);
  const entries = readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  const fixed = { portable: true, mtime: new Date('2000-01-01T00:00:00Z'), noDirRecurse: true };
  await create({ file, cwd: folder, prefix: 'package', gzip: true, ...fixed }, entries);
}
