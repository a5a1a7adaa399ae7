import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { AicError, isAicError } from '@aic/plugin-sdk';
import { root } from '../build/layout.ts';
import { checkNode } from './check-node.ts';
import { publishRelease } from './publish.ts';
import { stageRelease } from './stage.ts';

const USAGE = 'Usage: npm run tarball -- --node PATH [--out FOLDER] [--url ADDRESS]';

function release(): void {
  const text = { type: 'string' } as const;
  const { node, out, url } = parseArgs({ options: { node: text, out: text, url: text } }).values;
  if (!node) throw new AicError('usage', 'Name the Node to put in the tarball.', { hint: USAGE, exitCode: 2 });
  // npm moves to the package's folder, and a path means the one that the user typed in.
  const typed = (path: string): string => resolve(process.env.INIT_CWD ?? '.', path);
  checkNode(typed(node));

  const sha = execFileSync('git', ['rev-parse', '--short=7', 'HEAD'], { cwd: root, encoding: 'utf8' }).trim();
  const scratch = mkdtempSync(join(tmpdir(), 'aic-release-'));
  try {
    const staged = join(scratch, 'aic');
    stageRelease(staged, typed(node));
    console.log(publishRelease({ staged, out: out ? typed(out) : join(root, 'release'), sha, url }));
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

try {
  release();
} catch (error) {
  if (!isAicError(error)) throw error;
  console.error(`${error.message}\n${error.hint}`);
  process.exitCode = error.exitCode;
}
