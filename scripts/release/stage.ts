import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { TARGET } from '@aic/cli/update/release-layout';
import manifest from '../../package.json' with { type: 'json' };
import { root } from '../build/layout.ts';

const PREBUILT_FOR = /^(?:win32|darwin|linux|musl|freebsd|openbsd)[-_](?:x64|ia32|arm\w*|riscv64d?|loong64)$/;
const FOR_DEVELOPERS = /\.(?:map|d\.[cm]?ts)$/;

interface Lockfile {
  packages: Record<string, { dev?: boolean; link?: boolean }>;
}

/** Fills `folder` with the built package, the libraries that it runs on, a Node and the three launchers. */
export function stageRelease(folder: string, node: string): void {
  for (const path of [...manifest.files, 'package.json', 'README.md', 'LICENSE']) {
    cpSync(join(root, path), join(folder, path), { recursive: true });
  }
  for (const path of libraries()) {
    cpSync(join(root, path), join(folder, path), { recursive: true, dereference: true, filter: isNeeded });
  }

  cpSync(realpathSync(node), join(folder, 'bin/node'));
  const nodeLicence = join(realpathSync(node), '../../LICENSE');
  if (existsSync(nodeLicence)) cpSync(nodeLicence, join(folder, 'LICENSE.node'));
  for (const program of Object.keys(manifest.bin)) {
    cpSync(join(root, 'scripts/release/launcher.sh'), join(folder, 'bin', program));
  }
  openToAll(folder);
}

/** The versions that were tested, with no registry asked. Other platforms' native packages are not installed. */
function libraries(): string[] {
  const { packages } = JSON.parse(readFileSync(join(root, 'package-lock.json'), 'utf8')) as Lockfile;
  return Object.entries(packages)
    .filter(([path, { dev, link }]) => path.startsWith('node_modules/') && !dev && !link)
    .map(([path]) => path)
    .filter((path) => existsSync(join(root, path)));
}

function isNeeded(file: string): boolean {
  const name = basename(file);
  if (PREBUILT_FOR.test(name)) return name.replace('_', '-') === TARGET;
  // A nested library has an entry of its own in the lockfile.
  return name !== 'node_modules' && !FOR_DEVELOPERS.test(name);
}

/** Whatever the builder's umask, every user of a machine must be able to run what root installs. */
function openToAll(folder: string): void {
  for (const path of ['', ...readdirSync(folder, { recursive: true, encoding: 'utf8' })]) {
    const file = join(folder, path);
    chmodSync(file, statSync(file).mode & 0o100 ? 0o755 : 0o644);
  }
}
