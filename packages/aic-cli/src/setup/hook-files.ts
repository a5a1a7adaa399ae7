import { join } from 'node:path';
import { lastingPath } from '@aic/engine/config/lasting-path';
import type { Paths } from '@aic/engine/config/paths';
import type { Block, BlockName } from './rc-blocks.ts';
import { ifReadable, quote, type Shell } from './shells.ts';

/** `attach`: new shells run under aic-session. `no-attach` and `hook-mode`: they only load the hooks. */
export type CaptureSetup = 'attach' | 'no-attach' | 'hook-mode';

export function hookFile(paths: Paths, name: BlockName, shell: Shell): string {
  return join(paths.data, `${name}.${shell}`);
}

/** The block for a startup file. It names nothing of this machine, since such files are shared between machines. */
export function blockFor(shell: Shell, setup: CaptureSetup): Block {
  const name = setup === 'hook-mode' ? 'hook-events' : 'hooks';
  const file = `~/.aic/${name}.${shell}`;
  const early = setup === 'attach';
  const advice = early ? ['# Keep this near the top: aic-session starts here, and reads this file anew.'] : [];
  return { name, early, lines: [...advice, ...ifReadable(shell, file, [`source ${file}`])] };
}

/** The files in `~/.aic`, by path. They only point into this installation, so an upgrade brings its own hooks. */
export function hookFilesFor(paths: Paths, shell: Shell, setup: CaptureSetup): Map<string, string> {
  const installed = (...path: string[]): string => quote(shell, lastingPath(paths, join(paths.install, ...path)));
  const hooks = installed('dist', 'shell', `hooks.${shell}`);
  const attach = [
    installed('dist', 'shell', `attach.${shell}`),
    quote(shell, lastingPath(paths, process.execPath)),
    installed('bin', 'aic-session.cjs'),
  ];
  const script = (...files: string[]): string =>
    [
      '# Written by `aic init`, which will overwrite it.',
      ...ifReadable(
        shell,
        hooks,
        files.map((file) => `source ${file}`),
      ),
      '',
    ].join('\n');
  return new Map([
    [hookFile(paths, 'hooks', shell), setup === 'attach' ? script(attach.join(' '), hooks) : script(hooks)],
    [hookFile(paths, 'hook-events', shell), script(hooks)],
  ]);
}
