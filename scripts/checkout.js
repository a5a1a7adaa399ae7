// Brings a checkout to a runnable state. Plain JavaScript, because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** Runs npm in the checkout. Its output goes to stderr, since stdout may be carrying aic's answer. */
export function npm(args, env = process.env) {
  const { status } = spawnSync('npm', args, { cwd: root, env, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

function changedAt(path) {
  return statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

function sources() {
  const workspaces = ['packages', 'plugins'].flatMap((parent) =>
    readdirSync(join(root, parent)).map((name) => `${parent}/${name}`),
  );
  const folders = ['scripts', 'packages/aic-cli/plugin-template', ...workspaces.map((workspace) => `${workspace}/src`)];
  const inside = (folder) => readdirSync(join(root, folder), { recursive: true }).map((file) => join(folder, file));
  return [
    'package.json',
    ...workspaces.map((workspace) => `${workspace}/package.json`),
    ...folders,
    ...folders.filter(changedAt).flatMap(inside),
  ];
}

export function installAndBuild() {
  if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json') || !changedAt('node_modules/tsx')) {
    npm(['ci', '--include=dev', '--no-audit', '--no-fund']);
  }
  const builtAt = changedAt('dist/cli.cache');
  if (sources().some((path) => changedAt(path) > builtAt)) npm(['run', '--silent', 'build']);
}
