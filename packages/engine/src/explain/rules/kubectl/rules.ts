import type { ErrorRule, PatternRule } from '@aic/plugin-sdk';
import { guessFixes } from '../advice/guesses.ts';
import { listOf, nearestOrAll } from '../advice/prose.ts';
import { argumentFor, findOption } from '../advice/words.ts';

const programs = ['kubectl'];
const RESOURCES =
  `pod service deployment statefulset daemonset replicaset job cronjob configmap secret node namespace event endpoint
  serviceaccount persistentvolume persistentvolumeclaim role rolebinding`.split(/\s+/);

const unreachable: PatternRule = {
  id: 'kubectl.unreachable',
  programs,
  pattern: /^The connection to the server (\S+) was refused|^error: .*dial tcp (\S+): connect: connection refused/,
  explain({ first: server }, { command, machine }) {
    const cause = `The connection to the Kubernetes API server at ${server} was refused.`;
    if (
      !/^(?:localhost|127\.0\.0\.1|\[::1\]):8080$/.test(server) ||
      findOption(command, /^(?:-s|--server|--kubeconfig)/)
    )
      return { cause: `${cause} The cluster is down, or the context points at the wrong place.` };
    const config = machine.variable('KUBECONFIG')?.split(':')[0] ?? `${machine.home}/.kube/config`;
    const fallback = `${cause} kubectl tries that address when it has no cluster configured`;
    if (!command) return { cause: `${fallback}.` };
    if (!machine.stat(config)) return { cause: `${fallback}, and the kubeconfig ${config} does not exist.` };
    return {
      cause: `${fallback}.`,
      fixes: [{ command: 'kubectl config get-contexts', why: 'See whether a context is current.' }],
    };
  },
  examples: {
    fires: [
      {
        command: 'kubectl get po',
        output: 'The connection to the server localhost:8080 was refused - did you specify the right host or port?',
        cause: '.kube/config does not exist',
      },
    ],
    quiet: [{ command: 'kubectl logs a', output: 'Error: connect ECONNREFUSED 127.0.0.1:8080' }],
  },
};

const unknownContext: PatternRule = {
  id: 'kubectl.unknown-context',
  programs,
  pattern:
    /no context exists with the name: "(.+)"|context "(.+)" does not exist|context was not found for specified context: (\S+)/,
  explain({ first: name }, { command, local, machine, nearest }) {
    const config = local
      ? machine.read(machine.variable('KUBECONFIG')?.split(':')[0] ?? `${machine.home}/.kube/config`)
      : undefined;
    const contexts = [...(config?.split(/^contexts:/m)[1]?.split(/^\w/m)[0] ?? '').matchAll(/^[- ] name: (\S+)/gm)].map(
      ([, found = '']) => found,
    );
    // Acting on a cluster that was guessed at is too much to risk.
    return {
      cause: `The kubeconfig has no context \`${name}\`.${nearestOrAll(nearest(name, contexts), contexts)}`,
      fixes: command ? [{ command: 'kubectl config get-contexts', why: 'List the contexts.' }] : [],
    };
  },
  examples: {
    fires: [
      {
        command: 'kubectl --context prdo get po',
        output: 'error: context "prdo" does not exist',
        machine: { read: () => 'contexts:\n- context: {}\n  name: prod\nusers:\n- name: prdu\n' },
        cause: 'nearest is `prod`.',
        fix: 'kubectl config get-contexts',
      },
    ],
    quiet: [{ output: 'error: context deadline exceeded' }],
  },
};

const unknownResource: PatternRule = {
  id: 'kubectl.unknown-resource',
  programs,
  pattern: /the server doesn't have a resource type "(.+)"/,
  explain({ first: type }, failure) {
    const near = failure.nearest(type, [
      ...RESOURCES.map((name) => (type.endsWith('s') ? `${name}s` : name)),
      'ingress',
    ]);
    return {
      cause: `The cluster has no resource type \`${type}\`.${nearestOrAll(near) || ' If it is a custom one, its definition is not installed.'}`,
      fixes: guessFixes(failure, argumentFor(failure.command, type), near),
    };
  },
  examples: {
    fires: [
      {
        command: 'kubectl -n a get pdos',
        output: `error: the server doesn't have a resource type "pdos"`,
        fix: 'kubectl -n a get pods',
      },
    ],
    quiet: [{ output: 'No resources found in a namespace.' }],
  },
};

const notFound: PatternRule = {
  id: 'kubectl.not-found',
  programs,
  pattern: /^Error from server \(NotFound\): ([a-z.]+) "(.+)" not found/,
  explain({ first: type, second: name }, { command, sh }) {
    const inNamespace = !/^(?:namespaces|nodes|persistentvolumes)$/.test(type);
    const context = findOption(command, /^--(?:context|kubeconfig)/);
    const list = inNamespace ? sh`kubectl get ${type} --all-namespaces` : sh`kubectl get ${type}`;
    return {
      cause: `\`${name}\` was not found among the ${type}${inNamespace ? ' of this namespace. It may be in another, or have been replaced' : ''}.`,
      fixes: command && !context && type !== 'secrets' ? [{ command: list, why: 'See which there are.' }] : [],
    };
  },
  examples: {
    fires: [
      {
        command: 'kubectl logs a',
        output: 'Error from server (NotFound): pods "a" not found',
        fix: 'kubectl get pods --all-namespaces',
      },
    ],
    quiet: [{ output: 'GET /a 404 not found' }],
  },
};

const notAllowed: PatternRule = {
  id: 'kubectl.not-allowed',
  programs,
  pattern:
    /^Error from server \(Forbidden\): .*User "(.+?)" cannot (\w+ resource "[^"]+")(?:.* in the namespace "(.+?)")?|^error: You must be logged in to the server/,
  explain: ({ first: user, second: action, third: namespace }) => ({
    cause:
      user === ''
        ? 'The cluster answered Unauthorized: the credentials in the kubeconfig have expired or are not its own. Log in again.'
        : `Forbidden by RBAC: no role lets ${user} ${action}${namespace === '' ? '' : ` in the namespace ${namespace}`}.`,
  }),
  examples: {
    fires: [
      {
        command: 'kubectl get po',
        output:
          'Error from server (Forbidden): pods is forbidden: User "kim" cannot list resource "pods" in API group "" in the namespace "a"',
        cause: 'namespace a',
      },
    ],
    quiet: [{ output: 'Error from server (Forbidden): pods "a" is forbidden: exceeded quota' }],
  },
};

const whichContainer: PatternRule = {
  id: 'kubectl.which-container',
  programs,
  pattern: /a container name must be specified for pod (\S+), choose one of: \[(.+?)\]/,
  explain: ({ first: pod, second: names }, { command, replace, sh }) => ({
    cause: `The pod ${pod} has several containers, ${listOf(names.split(' '))}, and -c must choose one.`,
    fixes: names.split(' ').map((name) => ({
      command: command?.verb?.value === 'logs' ? replace(command, sh`${command} -c ${name}`) : undefined,
      why: `Read the log of \`${name}\`.`,
    })),
  }),
  examples: {
    fires: [
      {
        command: 'kubectl logs a',
        output: 'error: a container name must be specified for pod a, choose one of: [app proxy]',
        fix: 'kubectl logs a -c app',
      },
    ],
    quiet: [{ output: 'Defaulted container "app" out of: app, proxy' }],
  },
};

export const rules: ErrorRule[] = [unreachable, unknownContext, unknownResource, notFound, notAllowed, whichContainer];
