// npm runs this after an install in the checkout, before packing it, and twice for `npm install -g GIT_URL`.
import { existsSync, lstatSync, mkdirSync, realpathSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { npm, root } from './checkout.js';

const { env } = process;
const isGlobal = env.npm_config_global === 'true' || env.npm_config_location === 'global';

// To prepare a git clone, npm first runs an install inside it. That one inherits --global, so it brings no
// development dependencies, and it leaves the global package as a link to the clone, which is about to be deleted.
// The second run mends both. This rests on npm's internals, which is why test/install.test.ts exists.
if (isGlobal && env._PACOTE_NO_PREPARE_) process.exit(0);
if (isGlobal && basename(root).startsWith('git-clone')) replaceLinkToClone();

const local = Object.fromEntries(
  Object.entries(env).filter(([name]) => !/^npm_config_(?:global|location|prefix|omit|dry_run)$/i.test(name)),
);
if (!existsSync(join(root, 'node_modules/tsx')))
  npm(['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'], local);
npm(['run', '--silent', 'build'], local);

function replaceLinkToClone() {
  const installed = join(env.npm_config_global_prefix, 'lib/node_modules', env.npm_package_name);
  if (
    !lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink() ||
    realpathSync(installed) !== realpathSync(root)
  )
    return;
  rmSync(installed);
  mkdirSync(installed);
}
