import { isAbsolute } from 'node:path';
import type { Grant } from '../../policy/verdict.ts';
import { isWritableWorkspace } from '../../policy/workspace.ts';
import { pickVariables } from '../environment.ts';
import { dockerProfile } from './docker.ts';
import { PROXY_VARIABLES, userRuntimeFolder, type ProfileMaker } from './profile.ts';

/** Public certificates, which a search for secret names takes for keys when the workspace is above them. */
const TRUST_STORES = ['/etc/ssl/cert.pem', '/etc/pki/ca-trust', '/etc/ca-certificates', '/usr/share/ca-certificates'];
const TRUST_FILE_VARIABLES = ['SSL_CERT_FILE', 'CURL_CA_BUNDLE', 'NODE_EXTRA_CA_CERTS'];

export const PROFILES: Record<Grant, ProfileMaker> = {
  systemd: (context) => ({
    sockets: [
      '/run/systemd',
      '/run/dbus/system_bus_socket',
      `${userRuntimeFolder(context)}/systemd`,
      `${userRuntimeFolder(context)}/bus`,
    ],
    envPass: ['XDG_RUNTIME_DIR', 'DBUS_SESSION_BUS_ADDRESS'],
  }),
  docker: dockerProfile,
  kubectl: async (context, workspace) => (await import('./kubectl.ts')).kubectlProfile(context, workspace),
  network: ({ env }) => ({
    tcp: 'any',
    udp: 'any',
    unmasked: [...TRUST_STORES, ...Object.values(pickVariables(env, TRUST_FILE_VARIABLES))].filter(isAbsolute),
    envPass: [...PROXY_VARIABLES, ...TRUST_FILE_VARIABLES, 'SSL_CERT_DIR'],
  }),
  'workspace-write': ({ paths }, workspace) => ({
    writable: isWritableWorkspace(workspace, paths.home) ? [workspace] : [],
  }),
};

/** What the user is told of each, in a question and by `sandbox explain`. */
export const PROFILE_SUMMARIES: Record<Grant, string> = {
  systemd: "talk to systemd's and D-Bus's sockets",
  docker: "talk to the Docker engine or Podman's service",
  kubectl: 'read the kubeconfig, run its credential helper and reach the cluster',
  network: 'reach the network',
  'workspace-write': 'change files in the workspace',
};
