import type { PatternRule } from '@aic/plugin-sdk';
import { sudoFix } from '../advice/as-root.ts';
import { octal } from '../advice/prose.ts';
import { explainPortTaken } from '../network/port-taken.ts';
import { listeningOn } from '../network/ports.ts';
import { startService } from '../systemd/start-service.ts';

const programs = ['docker', 'docker-compose'];

export const daemonDown: PatternRule = {
  id: 'docker.daemon-down',
  programs,
  pattern: /(?:Cannot connect to the Docker daemon|^failed to connect to the docker API) at (\S+?)[.;] /,
  explain({ first: address }, failure) {
    const { local, machine, retryAfter } = failure;
    const isDefault = /^unix:\/\/(?:\/var)?\/run\/docker\.sock$/.test(address);
    const setBy = local && machine.variable('DOCKER_HOST') === address ? ', which DOCKER_HOST names' : '';
    return {
      cause: `The Docker daemon is not running at ${address}${setBy}.`,
      fixes: local && isDefault ? [{ command: retryAfter(startService(failure, 'docker')), why: 'Start it.' }] : [],
    };
  },
  examples: {
    fires: [
      {
        command: 'docker ps',
        output: 'Cannot connect to the Docker daemon at tcp://a:1. Is the docker daemon running?',
        cause: 'tcp://a:1',
      },
    ],
    quiet: [{ output: 'Error response from daemon: No such container: a' }],
  },
};

export const socketDenied: PatternRule = {
  id: 'docker.socket-denied',
  programs,
  pattern: /permission denied while trying to connect to the [Dd]ocker (?:daemon socket|API) at unix:\/\/([^\s:]+)/,
  explain({ first: socket }, failure) {
    const refusal = failure.local ? failure.machine.refusal(socket, 'write') : undefined;
    if (!refusal)
      return {
        cause: `Permission denied on Docker's socket ${socket}: the user is not in the group that owns it, as a rule \`docker\`.`,
      };
    return {
      cause: `Permission denied on Docker's socket: ${refusal.path} belongs to ${refusal.owner}:${refusal.group} with mode ${octal(refusal.mode)}, and this login of ${failure.machine.user()} is not in that group.`,
      fixes: sudoFix(failure),
    };
  },
  examples: {
    fires: [
      {
        command: null,
        output:
          'permission denied while trying to connect to the Docker daemon socket at unix:///var/run/docker.sock: Get',
        cause: 'group',
      },
    ],
    quiet: [{ command: 'docker run a', output: 'sh: 1: /app/run: Permission denied' }],
  },
};

export const portAllocated: PatternRule = {
  id: 'docker.port-taken',
  programs,
  pattern: /Error response from daemon: .*(?:port is already allocated|address already in use)/,
  explain: explainPortTaken,
  examples: {
    fires: [
      {
        command: 'docker run -p 8080:8080 a',
        output: 'docker: Error response from daemon: Bind for 0.0.0.0:8080 failed: port is already allocated.',
        machine: listeningOn(8080),
        fix: 'docker run -p 8081:8080 a',
      },
    ],
    quiet: [{ output: 'Error: listen EADDRINUSE: address already in use :::8080' }],
  },
};
