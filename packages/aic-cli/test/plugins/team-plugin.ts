import { join } from 'node:path';
import type { ScratchHome } from '@aic/test-kit/scratch-home';
import { create } from 'tar';

export const PROBES = `exports.probes = () => [{ id: 'team', summary: 'it', topics: [], sources: [{ collect: () => 'looked' }] }];`;

/** Writes a plugin into `folder`, and returns its path. */
export function writePlugin(home: ScratchHome, folder: string, fields = {}, source = PROBES) {
  const oclif = { hooks: { 'aic:probes': { target: './index.js', identifier: 'probes' } } };
  home.write(
    `${folder}/package.json`,
    JSON.stringify({ name: 'team', version: '1.0.0', aic: { apiVersion: 1 }, oclif, ...fields }),
  );
  home.write(`${folder}/index.js`, source);
  return join(home.cwd, folder);
}

export function packPlugin(folder: string) {
  create({ file: `${folder}.tgz`, cwd: folder, prefix: 'package', gzip: true, sync: true }, [
    'package.json',
    'index.js',
  ]);
  return `${folder}.tgz`;
}
