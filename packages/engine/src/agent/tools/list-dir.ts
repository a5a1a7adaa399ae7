import type { FunctionTool } from '@aic/plugin-sdk';
import type { Context } from '../../config/context.ts';
import { parameters } from './parameters.ts';
import { visibleEntries } from './walk-workspace.ts';
import { WorkspaceFiles } from './workspace-files.ts';

export function listDirTool(context: Context): FunctionTool<{ path?: string }> {
  return {
    name: 'list_dir',
    description: 'Lists a folder of the workspace.',
    parameters: parameters({ path: 'string' }),
    effect: 'read',
    async run({ path = '.' }, { workspace }) {
      const files = new WorkspaceFiles(context, workspace);
      const entries = await visibleEntries(files, files.resolve(path, true));
      const names = entries.map((entry) => entry.name + (entry.isDirectory() ? '/' : ''));
      return names.join('\n') || 'Nothing, apart from any secret or ignored files.';
    },
  };
}
