import { relative } from 'node:path';
import type { FunctionTool } from '@aic/plugin-sdk';
import type { Context } from '../../config/context.ts';
import { globPattern } from './glob-pattern.ts';
import { parameters } from './parameters.ts';
import { WALK_CUT, walkWorkspace } from './walk-workspace.ts';
import { WorkspaceFiles } from './workspace-files.ts';

const MAX_PATHS = 500;

export function globTool(context: Context): FunctionTool<{ pattern: string; path?: string }> {
  return {
    name: 'glob',
    description: 'Finds files of the workspace by a pattern such as src/**/*.ts.',
    parameters: parameters({ pattern: 'string', path: 'string' }, 'pattern'),
    effect: 'read',
    async run({ pattern, path = '.' }, { workspace, signal }) {
      const files = new WorkspaceFiles(context, workspace);
      const start = files.resolve(path, true);
      const matches = globPattern(pattern);
      const { paths, complete } = await walkWorkspace(files, start, signal);
      const found = paths.filter((file) => matches(pattern.startsWith('/') ? file : relative(start, file)));
      return [
        ...(complete ? [] : [WALK_CUT]),
        ...(found.length > MAX_PATHS ? [`[aic] The first ${MAX_PATHS} of ${found.length}.`] : []),
        ...(found.length > 0 ? found.slice(0, MAX_PATHS).map((file) => files.shown(file)) : ['No file matches.']),
      ].join('\n');
    },
  };
}
