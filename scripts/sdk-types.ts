// Rewrites the snapshot of the SDK's public types. With --check, it fails if that is out of date.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesBelow, inTemporaryFolder, root } from './build/layout.ts';
import { compileSdk } from './build/sdk.ts';

const SNAPSHOT = join(root, 'packages/plugin-sdk/public-types.txt');

const types = await inTemporaryFolder(async (folder) => {
  await compileSdk(folder);
  const withoutComments = (path: string): string =>
    readFileSync(join(folder, path), 'utf8').replace(/^ *\/\*\*[^]*?\*\/\n/gm, '');
  return filesBelow(folder, '.d.ts')
    .map((path) => `// ${path}\n${withoutComments(path)}`)
    .join('\n');
});

if (!process.argv.includes('--check')) {
  writeFileSync(SNAPSHOT, types);
} else if (types !== readFileSync(SNAPSHOT, 'utf8')) {
  spawnSync('diff', ['-u', SNAPSHOT, '-'], { input: types, stdio: ['pipe', 'inherit', 'inherit'] });
  console.error("The SDK's types have changed. If existing plugins still compile and work, run: npm run sdk-types");
  process.exitCode = 1;
}
