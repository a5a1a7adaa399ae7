import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { Context } from '../../config/context.ts';
import { valueAt } from '../../config/toml-keys.ts';
import { readDisposableJson } from '../../store/private-files.ts';
import { userRuntimeFolder, type Profile } from './profile.ts';

const DEFAULT_HOST = 'unix:///var/run/docker.sock';

/** `~/.docker` holds registry passwords and stays masked, so the engine that it chooses is named in the environment. */
export function dockerProfile(context: Context): Profile {
  const host = context.env.DOCKER_HOST || hostOfCurrentContext(context) || DEFAULT_HOST;
  const podman = context.env.CONTAINER_HOST || `unix://${podmanFolder(context)}/podman.sock`;
  const partsOf = (pattern: RegExp): string[] => [host, podman].flatMap((url) => pattern.exec(url)?.[1] ?? []);
  return {
    sockets: partsOf(/^unix:\/\/(\/.+)$/),
    tcp: partsOf(/^tcp:\/\/.*:(\d{1,5})\/?$/).map(Number),
    env: { DOCKER_HOST: host, DOCKER_CONFIG: '/var/empty', CONTAINER_HOST: podman },
  };
}

function podmanFolder(context: Context): string {
  return `${process.getuid?.() === 0 ? '/run' : userRuntimeFolder(context)}/podman`;
}

function hostOfCurrentContext({ env, paths }: Context): string | undefined {
  const folder = env.DOCKER_CONFIG || join(paths.home, '.docker');
  const name = env.DOCKER_CONTEXT || valueAt(readDisposableJson(join(folder, 'config.json')), ['currentContext']);
  if (typeof name !== 'string') return undefined;
  const file = join(folder, 'contexts/meta', createHash('sha256').update(name).digest('hex'), 'meta.json');
  const host = valueAt(readDisposableJson(file), ['Endpoints', 'docker', 'Host']);
  return typeof host === 'string' ? host : undefined;
}
