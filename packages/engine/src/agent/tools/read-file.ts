import type { FileHandle } from 'node:fs/promises';
import type { FunctionTool } from '@aic/plugin-sdk';
import { size } from '@aic/plugin-sdk/terminal/amounts';
import { Digester } from '../../digest/digester.ts';
import { excerpt } from '../../digest/excerpt.ts';
import { redactedDigest } from '../../explain/model/prompt.ts';
import type { Services } from '../../registry/services.ts';
import { parameters } from './parameters.ts';
import { MAX_TEXT_BYTES, readText } from './read-text.ts';
import { WorkspaceFiles } from './workspace-files.ts';

const DEFAULT_LINES = 2000;
const DIGEST_CHARACTERS = 12_000;

type Input = { path: string; offset?: number; limit?: number };

export function readFileTool(services: Services): FunctionTool<Input> {
  return {
    name: 'read_file',
    description: 'Reads a text file of the workspace: limit lines from line offset.',
    parameters: parameters({ path: 'string', offset: 'integer', limit: 'integer' }, 'path'),
    effect: 'read',
    run({ path, offset = 1, limit = DEFAULT_LINES }, { workspace, signal }) {
      const files = new WorkspaceFiles(services, workspace);
      return files.withFile(files.resolve(path, false), async (file, bytes) => {
        if (bytes > MAX_TEXT_BYTES) return `[aic] It is ${size(bytes)}. ${await digestFile(services, file, signal)}`;
        const text = await readText(file);
        if (text === undefined) return `[aic] It is binary, ${size(bytes)}.`;
        // Before it is cut, since a secret can span lines.
        const lines = services.redactor.hideSecrets(text).replace(/\n$/, '').split('\n');
        const from = Math.max(offset, 1);
        const shown = lines.slice(from - 1, from - 1 + Math.max(limit, 1));
        if (shown.length === 0) return `[aic] It has only ${lines.length} lines.`;
        const range = `[aic] Lines ${from} to ${from + shown.length - 1} of ${lines.length}.`;
        return [...(shown.length < lines.length ? [range] : []), ...shown].join('\n');
      });
    },
  };
}

async function digestFile(services: Services, file: FileHandle, signal: AbortSignal): Promise<string> {
  const digester = new Digester();
  for await (const chunk of file.createReadStream({ autoClose: false })) {
    signal.throwIfAborted();
    digester.write(chunk as Buffer);
  }
  const digest = digester.finish();
  if (digest.binary) return 'It is binary.';
  return `This is a digest of its ${digest.totalLines} lines.\n${excerpt(redactedDigest(services, digest), DIGEST_CHARACTERS)}`;
}
