import type { Call } from '../call.ts';
import { asks, type Family, type Objection } from '../rule.ts';

// No other server, identity or kubeconfig is listed: a kubeconfig names a program to run, and a server gets the token.
const KUBECTL =
  '-A -nl= -o=format --namespace= --context= --request-timeout= --all-namespaces --selector= --output=format --no-headers';
const GET = `-w -L= --field-selector= --label-columns= --show-labels --show-kind --show-managed-fields --sort-by= --watch --watch-only
  --output-watch-events --ignore-not-found --chunk-size= --subresource= --show-events --template=any`;
const LOGS = `-fp -c= --container= --all-containers --all-pods --follow --previous --since= --since-time= --tail= --timestamps --prefix
  --limit-bytes= --max-log-requests= --ignore-errors --pod-running-timeout=`;
const HELM_LIST = `-aAdqr -flm= -o=format --all --all-namespaces --date --deployed --failed --pending --superseded --uninstalled
  --uninstalling --filter= --selector= --max= --offset= --output=format --reverse --short --no-headers --time-format=`;
const SECRET_TYPE = /(?:^|,)\s*secrets?(?:[./,]|\s*$)/i;

/** kubectl and helm. */
export const kubernetes: Family = {
  programs: [
    {
      names: 'kubectl oc',
      does: 'only reads from the cluster',
      options: KUBECTL,
      grants: ['kubectl'],
      kinds: {
        format:
          /^(?:wide|name|json|k?yaml|plaintext|go-template|(?:jsonpath|jsonpath-as-json|custom-columns|go-template)=.*)$/s,
        health: /^\/(?:healthz|livez|readyz|version|metrics|apis\/metrics\.k8s\.io)(?:\/[\w-]+)*(?:\?verbose)?$/,
        // What `get pods -o json` prints, without the seconds that kubectl spends decoding a long list.
        list: /^\/api\/v1\/(?:namespaces\/[a-z\d-]+\/)?(?:pods|events)(?:\?fieldSelector=type=Warning)?$/,
      },
      safe: [
        { verbs: 'get|describe', flags: GET, operands: 'text+', check: namesSecrets },
        { verbs: 'get', flags: '--raw=health', needs: '--raw' },
        { verbs: 'get', flags: '--raw=list', needs: '--raw' },
        { verbs: 'logs', flags: LOGS, operands: 'text? text?' },
        {
          verbs: 'top pod|pods|po|node|nodes|no',
          flags: '--containers --sort-by= --sum --field-selector= --show-capacity',
          operands: 'text?',
        },
        { verbs: 'events', flags: '-w --watch --for= --types=' },
        { verbs: 'rollout status|history', flags: '-w --watch --revision= --timeout=', operands: 'text text?' },
        { verbs: 'explain', flags: '--recursive --api-version=', operands: 'text' },
        {
          verbs: 'version|cluster-info|api-versions|api-resources',
          flags: '--client --short --namespaced --verbs= --api-group= --sort-by=',
        },
        { verbs: 'auth can-i|whoami', flags: '-q --list --as= --subresource=', operands: 'text*' },
        { verbs: 'config current-context|get-contexts|get-clusters|get-users', operands: 'text?' },
        { verbs: 'config view', flags: '--minify' },
      ],
      dangerous: [
        {
          verbs: 'get|describe|edit|extract',
          applies: (args) => args.some((word) => SECRET_TYPE.test(word) || /\/secrets\b/.test(word)),
          does: "reads the cluster's secrets",
        },
        { verbs: 'config view', when: '--raw --flatten', does: "prints the cluster's credentials" },
        { verbs: 'create token', does: 'prints a credential' },
        { verbs: 'delete|drain', does: 'deletes or evicts what is running' },
        { verbs: 'apply|replace', when: '--prune --force', does: 'deletes what is running' },
      ],
      confirm: [
        { verbs: 'exec|run|debug|attach', does: 'runs a command in the cluster', runs: true },
        {
          verbs:
            'apply|create|edit|patch|replace|scale|autoscale|set|label|annotate|expose|taint|cordon|uncordon|certificate, rollout restart|undo|pause|resume',
          does: 'changes the cluster',
        },
        {
          verbs: 'cp|port-forward|proxy|diff|wait|kustomize, cluster-info dump',
          does: 'moves data to or from the cluster',
        },
        { verbs: 'config', does: 'changes the kubeconfig' },
      ],
      instead: 'Use get, describe, logs, top or events, with -n or --context and no other server, user or kubeconfig.',
    },
    {
      names: 'helm',
      does: 'only reads releases',
      options: '-n= --namespace= --kube-context=',
      grants: ['kubectl'],
      kinds: { format: /^(?:table|json|yaml)$/ },
      safe: [
        { verbs: 'list|ls, repo|plugin list|ls', flags: HELM_LIST },
        { verbs: 'env', operands: 'text?', grants: [] },
        {
          verbs: 'history|hist, get metadata|notes',
          flags: '-o=format --output=format --max= --revision=',
          operands: 'text',
        },
        { verbs: 'status', flags: '--revision= --show-desc --show-resources', operands: 'text' },
        { verbs: 'search repo', flags: '-lr -o=format --versions --version= --devel', operands: 'text?' },
        { verbs: 'version', flags: '--short --template=' },
      ],
      dangerous: [{ verbs: 'uninstall|delete|del|un', does: 'deletes a release' }],
      confirm: [
        {
          verbs: 'get|status',
          does: "prints a release's values or manifests, which hold secrets",
          grants: ['kubectl'],
        },
        { verbs: 'install|upgrade|rollback|test', does: 'changes a release' },
        {
          verbs: 'repo|dependency|dep|pull|push|plugin|registry|search|show|template|lint|package|create',
          does: 'fetches, renders or writes charts',
        },
      ],
    },
    {
      names: 'minikube kind k3d kubeadm',
      dangerous: [{ verbs: 'delete|reset, cluster delete', does: 'deletes a cluster' }],
      confirm: [{ does: 'manages a cluster', runs: true }],
    },
    asks('kubectx kubens', 'changes the kubeconfig'),
  ],
  examples: {
    safe: `
      kubectl -n prod get pods
      kubectl get pods -n secrets
      kubectl describe deploy secrets
      kubectl get --raw '/readyz?verbose'
      kubectl get --raw /api/v1/namespaces/secrets/pods
      helm ls -A`,
    confirm: `
      kubectl scale deploy api --replicas=3
      kubectl exec api -- ls
      helm get values api`,
    dangerous: `
      kubectl get secret
      kubectl get cm,SECRETS.v1 -A
      kubectl get pod/a secret/b
      kubectl get --raw /api/v1/secrets
      kubectl config view --raw
      kubectl delete pod api
      helm uninstall api`,
    unknown: `
      kubectl --kubeconfig other get pods
      kubectl get pods -o jsonpath-file=x
      kubectl get --raw /api/v1/namespaces/prod/pods/api/proxy
      kubectl get -f x.yaml`,
  },
};

/** The first operand is a list of types, and any other with a slash starts with one. */
function namesSecrets({ operands }: Call): Objection | undefined {
  const types = operands.filter(
    (word, index) => index === 0 || /[/,]/.test(word) || operands[index - 1]?.endsWith(','),
  );
  return types.some((type) => SECRET_TYPE.test(type))
    ? { tier: 'dangerous', reason: "This reads the cluster's secrets." }
    : undefined;
}
