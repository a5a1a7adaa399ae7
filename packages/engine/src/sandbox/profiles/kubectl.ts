import { readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { parse } from 'yaml';
import type { Context } from '../../config/context.ts';
import { valueAt } from '../../config/toml-keys.ts';
import { isWithin, realPath } from '../../policy/real-path.ts';
import { SYSTEM_PATH } from '../../policy/system-path.ts';
import { isWritableWorkspace } from '../../policy/workspace.ts';
import { PROXY_VARIABLES, type Profile } from './profile.ts';

const [DNS, HTTP, HTTPS] = [53, 80, 443];
const FILE_KEYS = ['certificate-authority', 'client-certificate', 'client-key', 'tokenFile'];
const IN_CLUSTER_ACCOUNT = '/var/run/secrets/kubernetes.io/serviceaccount';

/** Where each credential helper keeps its login, below home. */
const HELPER_FOLDERS: Partial<Record<string, string>> = {
  aws: '.aws',
  'aws-iam-authenticator': '.aws',
  gcloud: '.config/gcloud',
  'gke-gcloud-auth-plugin': '.config/gcloud',
  az: '.azure',
  kubelogin: '.azure',
  doctl: '.config/doctl',
  oci: '.oci',
};
const HELPER_VARIABLES = ['AWS_PROFILE', 'AWS_REGION', 'AWS_DEFAULT_REGION', 'CLOUDSDK_CONFIG'];

/** The kubeconfig, the files and helpers that it names, and the ports of its servers. */
export function kubectlProfile({ env, cwd, paths }: Context, workspace: string): Profile {
  const named = env.KUBECONFIG?.split(':').filter(Boolean) ?? [];
  const files = named.length > 0 ? named.map((file) => resolve(cwd, file)) : [join(paths.home, '.kube/config')];
  const entries = files.flatMap((file) => entriesOf(file).map((entry) => ({ entry, folder: dirname(file) })));
  const textsAt = (...path: string[]): string[] => entries.map(({ entry }) => valueAt(entry, path)).filter(isText);

  const helpers = textsAt('exec', 'command');
  const inCluster = env.KUBERNETES_SERVICE_HOST ? [`https://localhost:${env.KUBERNETES_SERVICE_PORT ?? HTTPS}`] : [];
  const servers = [...textsAt('server'), ...textsAt('proxy-url'), env.HTTPS_PROXY, env.https_proxy, ...inCluster]
    .filter(isText)
    .flatMap((url) => (URL.canParse(url) ? [new URL(url)] : []));
  const dns = helpers.length > 0 || servers.some(needsLookup) ? [DNS] : [];
  return {
    unmasked: [
      ...files,
      join(paths.home, '.kube/cache'),
      ...entries.flatMap(({ entry, folder }) =>
        FILE_KEYS.map((key) => valueAt(entry, [key]))
          .filter(isText)
          .map((file) => resolve(folder, file)),
      ),
      ...helpers.flatMap((helper) => HELPER_FOLDERS[basename(helper)] ?? []).map((name) => join(paths.home, name)),
      ...(inCluster.length > 0 ? [IN_CLUSTER_ACCOUNT] : []),
    ],
    tcp: [...servers.map(portOf), ...dns, ...(helpers.length > 0 ? [HTTPS] : [])],
    udp: dns,
    envPass: [...PROXY_VARIABLES, ...HELPER_VARIABLES, 'KUBERNETES_SERVICE_HOST', 'KUBERNETES_SERVICE_PORT'],
    env: {
      KUBECONFIG: files.join(':'),
      ...(helpers.length > 0 && { PATH: helperPath(env.PATH, workspace, paths.home) }),
    },
  };
}

/** A helper is often installed for one user only. It gets their login, so no folder of the project's may supply it. */
function helperPath(userPath: string | undefined, workspace: string, home: string): string {
  const isProjects = (folder: string): boolean =>
    isWritableWorkspace(workspace, home) && isWithin(realPath(folder), realPath(workspace));
  const folders = userPath?.split(':').filter((folder) => isAbsolute(folder) && !isProjects(folder)) ?? [];
  return [...SYSTEM_PATH, ...folders].join(':');
}

/** Each cluster's and user's own table. A file that cannot be read has none, and kubectl says what is wrong with it. */
function entriesOf(file: string): unknown[] {
  let config: unknown;
  try {
    config = parse(readFileSync(file, 'utf8'), { logLevel: 'error' });
  } catch {
    return [];
  }
  return ['cluster', 'user'].flatMap((kind) => {
    const list = valueAt(config, [`${kind}s`]);
    return Array.isArray(list) ? list.map((item) => valueAt(item, [kind])) : [];
  });
}

function portOf({ port, protocol }: URL): number {
  return Number(port) || (protocol === 'http:' ? HTTP : HTTPS);
}

function needsLookup({ hostname }: URL): boolean {
  return hostname !== 'localhost' && !hostname.startsWith('[') && isIP(hostname) === 0;
}

function isText(value: unknown): value is string {
  return typeof value === 'string' && value !== '';
}
