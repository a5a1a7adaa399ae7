import { CouldNotLook, failureOf, isForbidden, kubectlIn, type Exec, type Kubectl } from './kubectl.ts';

/** For kubectl to start, and for its credential helper, beyond the wait for the server. */
const START_MS = 2000;

export interface Connection {
  context: string;
  /** The context's own, if it names one. */
  namespace: string | undefined;
  /** The server's URL has a path, as behind Rancher. `get --raw` drops that, and would reach another cluster. */
  hasPath: boolean;
  kubectl: Kubectl;
}

interface Kubeconfig {
  contexts: [{ name: string; context: { namespace?: string } }];
  clusters: { cluster: { server?: string } }[] | null;
}

/** Settles on a context, so that a switch in another terminal cannot mix two clusters, and sees that it answers. */
export async function connect(
  exec: Exec,
  { context: wanted, connectSecs, deadline }: { context?: string; connectSecs: number; deadline: number },
): Promise<Connection> {
  const view = await kubectlIn(exec, wanted, deadline)(['config', 'view', '--minify', '-o', 'json']);
  const hint = 'kubectl config get-contexts lists the contexts. Choose one with --context.';
  if (view.stderr.includes('current-context must exist')) {
    throw new CouldNotLook('unavailable', 'kubectl has no current context', hint);
  }
  if (view.stderr.includes('cannot locate context')) {
    throw new CouldNotLook('error', `the kubeconfig has no context ${wanted ?? 'by its current name'}`, hint);
  }
  if (view.status !== 'ok') throw failureOf(view);

  const { contexts, clusters } = JSON.parse(view.stdout) as Kubeconfig;
  const [{ name, context }] = contexts;
  const server = clusters?.[0]?.cluster.server;
  // kubectl would try whatever listens on localhost:8080.
  if (!server) throw new CouldNotLook('error', `context ${name} names no server`, hint);

  const kubectl = kubectlIn(exec, name, deadline);
  const answer = await kubectl(['version', `--request-timeout=${connectSecs}s`], {
    timeoutMs: connectSecs * 1000 + START_MS,
  });
  if (answer.status !== 'ok' && !isForbidden(answer)) throw failureOf(answer, name);
  return { context: name, namespace: context.namespace, hasPath: /[^/]\/[^/]/.test(server), kubectl };
}
