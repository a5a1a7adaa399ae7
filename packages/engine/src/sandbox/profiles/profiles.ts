import type { Grant } from '../../policy/verdict.ts';
import { isWritableWorkspace } from '../../policy/workspace.ts';
import { dockerProfile } from './docker.ts';
import { PROXY_VARIABLES, userRuntimeFolder, type ProfileMaker } from './profile.ts';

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
  kubectl: async (context) => (await import('./kubectl.ts')).kubectlProfile(context),
  network: () => ({
    tcp: 'any',
    udp: 'any',
    envPass: [...PROXY_VARIABLES, 'SSL_CERT_FILE', 'SSL_CERT_DIR', 'CURL_CA_BUNDLE', 'NODE_EXTRA_CA_CERTS'],
  }),
  'workspace-write': ({ paths }, workspace) => ({
    writable: isWritableWorkspace(workspace, paths.home) ? [workspace] : [],
  }),
};

/** What the user is told of each, in a question and by `sandbox explain`. */
export const PROFILE_SUMMARIES: Record<Grant, string> = {
  systemd: "talk to systemd's and D-Bus's sockets",
  docker: 'talk to the Docker engine',
  kubectl: 'read the kubeconfig, run its credential helper and reach the cluster',
  network: 'reach the network',
  'workspace-write': 'change files in the workspace',
};
