import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Context } from '@aic/engine/config/context';
import { programPath } from '@aic/engine/config/paths';
import type { Endpoint } from '@aic/engine/effects/http/endpoint';
import { AicError } from '@aic/plugin-sdk';
import type { DownloadRequest } from './download-release.program.ts';
import { tarballOf, type ReleaseManifest } from './release-layout.ts';

const PATIENCE_MINUTES = 15;

interface Download {
  endpoint: Endpoint;
  release: ReleaseManifest;
  /** An empty folder. oclif's updater is not atomic, so it is kept away from the versions in use. */
  staging: string;
  signal: AbortSignal;
}

/** Downloads a release, checks its SHA-256 and unpacks it. Returns the folder that it is in. */
export async function downloadRelease(
  { env, paths }: Context,
  { endpoint, release, staging, signal }: Download,
): Promise<string> {
  const authorities = join(staging, 'ca.pem');
  if (endpoint.ca) writeFileSync(authorities, endpoint.ca);
  const child = spawn(process.execPath, [programPath(paths, 'download-release')], {
    env: {
      ...env,
      ...(endpoint.ca && { NODE_EXTRA_CA_CERTS: authorities }),
      AIC_BINPATH: join(paths.install, 'bin/aic'),
      AIC_OCLIF_CLIENT_HOME: staging,
      AIC_DATA_DIR: staging,
    },
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    timeout: PATIENCE_MINUTES * 60_000,
  });
  let reason: string | undefined;
  child.on('message', (message: string) => (reason = message));
  const stop = (): void => void child.kill();
  signal.addEventListener('abort', stop);
  const { version } = release;
  child.send({ address: endpoint.url.href, version, tarball: tarballOf(release) } satisfies DownloadRequest);
  await once(child, 'close');
  signal.removeEventListener('abort', stop);
  signal.throwIfAborted();

  if (child.exitCode === 0) return join(staging, `${version}-${release.sha}`);
  reason ??= child.killed ? `it took over ${PATIENCE_MINUTES} minutes` : 'the downloader ended early';
  throw new AicError('update.download', `aic ${version} could not be downloaded: ${inPlainWords(reason)}.`, {
    hint: 'Nothing was changed. Try again; if it fails the same way, tell whoever runs the release server.',
  });
}

function inPlainWords(reason: string): string {
  if (reason.startsWith('SHA mismatch')) return 'its SHA-256 is not the published one';
  if (/aborted|socket hang up|ECONNRESET/i.test(reason)) return 'the connection broke off';
  if (/^(?:incorrect|invalid|unexpected end)/i.test(reason)) return `the archive is damaged (${reason})`;
  return reason;
}
