import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { INDEX, manifestOf, STABLE_MANIFEST, tarballOf } from '@aic/cli/update/release-layout';
import type { ReleaseIndex, ReleaseManifest } from '@aic/cli/update/release-layout';
import { quote } from '@aic/cli/setup/shells';
import { gte, prerelease } from 'semver';
import { create } from 'tar';
import { root } from '../build/layout.ts';

interface Publication {
  /** The folder to pack, which is named `aic`. */
  staged: string;
  /** The top of the release server's files. Earlier releases in it are kept. */
  out: string;
  sha: string;
  /** Where `out` will be served, for the copy of `install.sh`. */
  url?: string;
}

/** Returns the tarball's path. */
export function publishRelease({ staged, out, sha, url = '' }: Publication): string {
  const write = (path: string, text: string): void => {
    mkdirSync(dirname(join(out, path)), { recursive: true });
    writeFileSync(join(out, path), text);
  };
  const { version } = readJson(join(staged, 'package.json')) as { version: string };
  const tarball = tarballOf({ version, sha });
  const file = join(out, tarball);
  mkdirSync(dirname(file), { recursive: true });
  create({ file, cwd: dirname(staged), gzip: true, portable: true, sync: true }, [basename(staged)]);

  const sha256gz = createHash('sha256').update(readFileSync(file)).digest('hex');
  const manifest: ReleaseManifest = { version, sha, baseDir: basename(staged), sha256gz };
  write(`${tarball}.sha256`, `${sha256gz}  ${basename(tarball)}\n`);
  write(manifestOf(manifest), asJson(manifest));
  write(INDEX, asJson({ ...(readJson(join(out, INDEX)) as ReleaseIndex | undefined), [version]: tarball }));
  const stable = readJson(join(out, STABLE_MANIFEST)) as ReleaseManifest | undefined;
  if (!prerelease(version) && gte(version, stable?.version ?? version)) write(STABLE_MANIFEST, asJson(manifest));

  const installer = readFileSync(join(root, 'install.sh'), 'utf8');
  write(
    'install.sh',
    installer.replace("served_from=''", () => `served_from=${quote('bash', url)}`),
  );
  return file;
}

function readJson(file: string): unknown {
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
}

function asJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
