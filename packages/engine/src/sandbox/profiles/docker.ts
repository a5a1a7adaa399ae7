import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { Context } from '../../config/context.ts';
import { valueAt } from '../../config/toml-keys.ts';
import { readDisposableJson } from '../../store/private-files.ts';
import type { Profile } from './profile.ts';

const DEFAULT_HOST = 'unix:///var/run/docker.sock';

/** `~/.docker` holds registry passwords and stays masked, so the engine that it chooses is named in the environment. */
export function dockerProfile(context: Context): Profile {
  const host = context.env.DOCKER_HOST || hostOfCurrentContext(context) || DEFAULT_HOST;
  const env = { DOCKER_HOST: host, DOCKER_CONFIG: '/var/empty' };
  if (host.startsWith('unix://')) return { env, sockets: [host.slice('unix://'.length)] };
  const port = /^tcp:\/\/.*:(\d{1,5})\/?$/.exec(host)?.[1];
  return port ? { env, tcp: [Number(port)] } : { env };
}

function hostOfCurrentContext({ env, paths }: Context): string | undefined {
  const folder = env.DOCKER_CONFIG || join(paths.home, '.docker');
  const name = env.DOCKER_CONTEXT || valueAt(readDisposableJson(join(folder, 'config.json')), ['currentContext']);
  if (typeof name !== 'string') return undefined;
  const file = join(folder, 'contexts/meta', createHash('sha256').update(name).digest('hex'), 'meta.json');
  const host = valueAt(readDisposableJson(file), ['Endpoints', 'docker', 'Host']);
  return typeof host === 'string' ? host : undefined;
}
