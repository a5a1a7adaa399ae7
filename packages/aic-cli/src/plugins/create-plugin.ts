import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import type { Paths } from '@aic/engine/config/paths';
import { AicError } from '@aic/plugin-sdk';
import { isOurName } from './install/plugin-source.ts';
import { SDK, shippedTarball } from './shipped-plugins.ts';

/** npm takes it as a package's name, and aic as the start of an id. */
const NAME = /^[a-z][a-z\d_-]{0,59}$/;

/** Writes the template into `folder`, named after it. Returns the files, relative to it. */
export function createPlugin(paths: Paths, folder: string): string[] {
  const scope = basename(dirname(folder));
  const packageName = scope.startsWith('@') ? `${scope}/${basename(folder)}` : basename(folder);
  // As npm names the tarball of a scoped package.
  const name = packageName.replace(/^@(.*)\//, '$1-');
  if (!NAME.test(name) || isOurName(packageName) || name === 'node_modules') {
    throw new AicError('plugins.bad-name', `"${packageName}" cannot be a plugin's name.`, {
      hint: "Use up to 60 lowercase letters, digits and dashes, such as acme-checks, and none of aic's own names.",
      exitCode: 2,
    });
  }
  if (existsSync(folder) && readdirSync(folder).some((entry) => entry !== '.git')) {
    throw new AicError('plugins.exists', `${folder} already exists, and is not empty.`, {
      hint: 'Choose another name.',
    });
  }

  const template = join(paths.install, 'dist/plugin-template');
  const files = new Map([['.aic-bin', `${join(paths.install, 'bin/aic.cjs')}\n`]]);
  for (const entry of readdirSync(template, { recursive: true, withFileTypes: true }).filter((each) => each.isFile())) {
    const source = join(entry.parentPath, entry.name);
    const text = readFileSync(source, 'utf8')
      .replace('"name": "my-plugin"', `"name": "${packageName}"`)
      .replace(/my([-_])plugin/g, (_, joiner: string) => (joiner === '-' ? name : name.replaceAll('-', '_')));
    // Under their real names, npm would obey these or leave them out when it packs aic.
    files.set(
      relative(template, source)
        .replace(/^_/, '.')
        .replace(/\.template$/, ''),
      text,
    );
  }
  for (const [file, text] of files) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), text);
  }
  const sdk = 'vendor/aic-plugin-sdk.tgz';
  mkdirSync(join(folder, 'vendor'));
  copyFileSync(shippedTarball(paths, SDK), join(folder, sdk));
  return [...files.keys(), sdk].sort();
}
