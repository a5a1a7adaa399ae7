import { join } from 'node:path';
import { HOOKS, type ContributionKind } from '@aic/plugin-sdk';
import type { ScratchHome } from '@aic/test-kit/scratch-home';

/** Links a plugin whose `source` exports a hook named after each of `kinds`. */
export function linkPlugin(scratch: ScratchHome, source: string, kinds: ContributionKind[]) {
  const hooks = Object.fromEntries(kinds.map((kind) => [HOOKS[kind], { target: './index.js', identifier: kind }]));
  const manifest = { name: 'team', version: '1.0.0', type: 'module', aic: { apiVersion: 1 }, oclif: { hooks } };
  scratch.write('plugin/package.json', JSON.stringify(manifest));
  scratch.write('plugin/index.js', source);
  const plugins = [{ type: 'link', name: 'team', root: join(scratch.cwd, 'plugin') }];
  scratch.write(join(scratch.home, '.local/share/aic/package.json'), JSON.stringify({ oclif: { schema: 1, plugins } }));
}
