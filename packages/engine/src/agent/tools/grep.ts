import { relative } from 'node:path';
import type { FunctionTool } from '@aic/plugin-sdk';
import { size } from '@aic/plugin-sdk/terminal/amounts';
import { clip } from '../../digest/text/clip.ts';
import type { Services } from '../../registry/services.ts';
import { globPattern } from './glob-pattern.ts';
import { parameters } from './parameters.ts';
import { MAX_TEXT_BYTES, readText } from './read-text.ts';
import { WALK_CUT, walkWorkspace } from './walk-workspace.ts';
import { WorkspaceFiles } from './workspace-files.ts';

const MAX_MATCHES = 200;
const LINE_WIDTH = 300;

type Input = { pattern: string; path?: string; glob?: string };

export function grepTool(services: Services): FunctionTool<Input> {
  return {
    name: 'grep',
    description: 'Searches files of the workspace for a regular expression.',
    parameters: parameters({ pattern: 'string', path: 'string', glob: 'string' }, 'pattern'),
    effect: 'read',
    async run({ pattern, path = '.', glob = '*' }, { workspace, signal }) {
      const files = new WorkspaceFiles(services, workspace);
      const start = files.resolve(path, true);
      const [matches, isWanted] = [await compile(pattern), globPattern(glob)];
      const { paths, complete } = await walkWorkspace(files, start, signal);
      const found: string[] = [];
      let skipped = 0;
      for (const file of paths.filter((each) => each === start || isWanted(relative(start, each)))) {
        signal.throwIfAborted();
        if (found.length > MAX_MATCHES) break;
        const text = await searchableText(files, file);
        if (text === undefined) skipped++;
        if (!text || !matches(text)) continue;
        // Searching the masked text keeps a pattern from feeling out a secret, or quoting one line of a key.
        for (const [index, line] of services.redactor.hideSecrets(text).split('\n').entries()) {
          if (found.length > MAX_MATCHES) break;
          if (matches(line)) found.push(`${files.shown(file)}:${index + 1}: ${clip(line, LINE_WIDTH)}`);
        }
      }
      return [
        ...(complete ? [] : [WALK_CUT]),
        ...(skipped > 0
          ? [`[aic] Files not searched, as unreadable or over ${size(MAX_TEXT_BYTES)}: ${skipped}.`]
          : []),
        ...(found.length > MAX_MATCHES ? [`[aic] Only the first ${MAX_MATCHES} matches are shown.`] : []),
        ...(found.length > 0 ? found.slice(0, MAX_MATCHES) : ['No line matches.']),
      ].join('\n');
    },
  };
}

/** Empty for a binary file, and undefined for one that is too large or cannot be read. */
function searchableText(files: WorkspaceFiles, path: string): Promise<string | undefined> {
  return files
    .withFile(path, async (file, bytes) => (bytes > MAX_TEXT_BYTES ? undefined : ((await readText(file)) ?? '')))
    .catch(() => undefined);
}

/** RE2 takes linear time, whatever the model writes. */
async function compile(pattern: string): Promise<(text: string) => boolean> {
  const { RE2JS } = await import('re2js');
  const compiled = RE2JS.compile(pattern, RE2JS.MULTILINE);
  return (text) => compiled.test(text);
}
