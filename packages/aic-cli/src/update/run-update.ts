import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { lastingPath } from '@aic/engine/config/lasting-path';
import { systemReason } from '@aic/engine/config/system-error';
import type { Services } from '@aic/engine/registry/services';
import { AicError } from '@aic/plugin-sdk';
import { withProgress } from '@aic/plugin-sdk/terminal/progress';
import { gt, valid } from 'semver';
import { downloadRelease } from './download-release.ts';
import { renewShippedCopies, restartDaemon } from './follow-update.ts';
import { installRelease } from './install-release.ts';
import { cannotUpdate, findInstallation, type Installation } from './installation.ts';
import { ReleaseServer } from './release-server.ts';

export interface UpdateRequest {
  /** The version that runs. */
  current: string;
  check: boolean;
  to: string | undefined;
  force: boolean;
  signal: AbortSignal;
}

export interface UpdateReport {
  schema_version: 1;
  source: Installation['source'];
  status: 'up-to-date' | 'available' | 'updated';
  current: string;
  /** The version that was asked for, or else the latest. */
  target: string;
  /** The installed copies of aic's own plugins that were replaced with the new release's. */
  plugins: string[];
  daemon_restarted: boolean;
}

type Outcome = Pick<UpdateReport, 'status' | 'target'>;

export async function runUpdate(services: Services, request: UpdateRequest): Promise<UpdateReport> {
  const { current } = request;
  const installation = findInstallation(services.paths);
  const { source } = installation;
  const { status, target } = await act(services, installation, { ...request, to: typedVersion(request.to) });
  const report = { schema_version: 1, source, status, current, target } as const;
  if (status !== 'updated') return { ...report, plugins: [], daemon_restarted: false };
  await services.audit.tryRecord('update', { source, from: current, to: target });
  const plugins = await withProgress('Updating plugins', renewShippedCopies(services));
  return { ...report, plugins, daemon_restarted: await withProgress('Restarting aicd', restartDaemon(services)) };
}

function typedVersion(typed: string | undefined): string | undefined {
  const version = typed === undefined ? undefined : valid(typed);
  if (version !== null) return version;
  throw new AicError('usage', `"${typed ?? ''}" is not a version.`, { hint: 'Write it like 1.4.0.', exitCode: 2 });
}

async function act(services: Services, installation: Installation, request: UpdateRequest): Promise<Outcome> {
  if (request.check) {
    const target = await latestVersion(new ReleaseServer(services, request.signal));
    return { status: gt(target, request.current) ? 'available' : 'up-to-date', target };
  }
  if (installation.source === 'tarball') return fromServer(services, installation.versions, request);
  if (installation.source === 'homebrew') return throughHomebrew(services, installation, request);
  throw cannotUpdate(services.paths, installation.source);
}

function latestVersion(server: ReleaseServer): Promise<string> {
  return withProgress('Asking the release server', server.latestVersion());
}

async function fromServer(services: Services, versions: string, request: UpdateRequest): Promise<Outcome> {
  const { current, to, force, signal } = request;
  const server = new ReleaseServer(services, signal);
  const target = to ?? (await latestVersion(server));
  const isWanted = force || (to ? target !== current : gt(target, current));
  if (!isWanted) return { status: 'up-to-date', target };

  const installing = installRelease(services, versions, async (staging) => {
    const [endpoint, release] = await Promise.all([server.endpoint(), server.release(target)]);
    return downloadRelease(services, { endpoint, release, staging, signal });
  });
  await withProgress(`Downloading aic ${target}`, installing);
  return { status: 'updated', target };
}

function throughHomebrew(
  { env, paths }: Services,
  { brew, formula }: Extract<Installation, { source: 'homebrew' }>,
  { current, to, force }: UpdateRequest,
): Outcome {
  if (to) {
    const hint = 'Leave out --to, or install aic with install.sh.';
    throw new AicError('update.homebrew', 'Homebrew installs only its newest version.', { hint, exitCode: 2 });
  }
  const manifest = lastingPath(paths, join(paths.install, 'package.json'));
  const args = [force ? 'reinstall' : 'upgrade', formula];
  // stdout is for the answer.
  const { status, error } = spawnSync(brew, args, { env, stdio: ['inherit', 2, 2] });
  if (status !== 0) {
    const message = `\`${[brew, ...args].join(' ')}\` failed${error ? `: ${systemReason(error)}` : ''}.`;
    throw new AicError('update.homebrew', message, { hint: 'Run `brew doctor`.' });
  }
  const { version } = JSON.parse(readFileSync(manifest, 'utf8')) as { version: string };
  return { status: force || version !== current ? 'updated' : 'up-to-date', target: version };
}
