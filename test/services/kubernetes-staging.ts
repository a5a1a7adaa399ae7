import { setTimeout as sleep } from 'node:timers/promises';
import { ago } from '@aic/test-kit/kubernetes-objects';
import { waitFor } from '@aic/test-kit/wait-for';

const [CORE, APPS, BATCH, RBAC] = ['/api/v1', '/apis/apps/v1', '/apis/batch/v1', '/apis/rbac.authorization.k8s.io/v1'];

/** Makes a namespace, and workloads in it. The real controllers make their pods, and this plays the kubelet. */
export async function stagingIn(cluster, namespace) {
  const pathOf = (group, rest) => `${group}/namespaces/${namespace}/${rest}`;
  const create = (path, name, object = {}) => cluster.api('POST', path, { metadata: { name }, ...object });
  const until = (what, check) => waitFor(what, async () => (await check()) || sleep(200), 120_000);
  const templateOf = (app, container = {}, spec = {}) => ({
    metadata: { labels: { app } },
    spec: { containers: [{ name: 'app', image: 'app:1', ...container }], ...spec },
  });
  const condition = (group, object, matches) =>
    until(object, async () => (await cluster.api('GET', pathOf(group, object))).status.conditions?.some(matches));

  /** Waits until the scheduler has dealt with each pod. */
  async function settle(app, count, status) {
    const pods = await until(`the pods of ${app}`, async () => {
      const { items } = await cluster.api('GET', pathOf(CORE, `pods?labelSelector=app=${app}`));
      return items.filter((pod) => pod.spec.nodeName ?? pod.status.conditions).length === count && items;
    });
    for (const { metadata } of status ? pods : []) {
      await cluster.api('PATCH', pathOf(CORE, `pods/${metadata.name}/status`), { status });
    }
    return pods;
  }

  const claimSpec = (storageClassName) => ({
    storageClassName,
    accessModes: ['ReadWriteOnce'],
    resources: { requests: { storage: '1Gi' } },
  });

  await create(`${CORE}/namespaces`, namespace);
  return {
    create,
    condition,
    async deploy(app, status, { replicas = 1, created = replicas, pod, node, deadlineSecs = 3600 } = {}) {
      const template = templateOf(app, pod, { nodeName: node });
      const spec = { replicas, template, selector: { matchLabels: { app } }, progressDeadlineSeconds: deadlineSecs };
      await create(pathOf(APPS, 'deployments'), app, { spec });
      return settle(app, created, status);
    },
    async statefulSet(app, storageClass) {
      const volumeClaimTemplates = [{ metadata: { name: 'data' }, spec: claimSpec(storageClass) }];
      const spec = { template: templateOf(app), selector: { matchLabels: { app } }, volumeClaimTemplates };
      await create(pathOf(APPS, 'statefulsets'), app, { spec });
      await until('the verdict on its claim', async () => {
        const { items } = await cluster.api('GET', pathOf(CORE, `pods?labelSelector=app=${app}`));
        return items[0]?.status.conditions?.[0].message?.includes('unbound');
      });
    },
    async runJob(app, status, outcome) {
      const spec = { backoffLimit: 0, template: templateOf(app, {}, { restartPolicy: 'Never' }) };
      await create(pathOf(BATCH, 'jobs'), app, { spec });
      await settle(app, 1, status);
      await condition(BATCH, `jobs/${app}`, ({ type }) => type === outcome);
    },
    claim: (name, storageClass) =>
      create(pathOf(CORE, 'persistentvolumeclaims'), name, { spec: claimSpec(storageClass) }),
    expose: (name, selector = { app: name }) =>
      create(pathOf(CORE, 'services'), name, { spec: { selector, ports: [{ port: 80 }] } }),
    warn: ({ metadata: { name, uid } }, reason, message) =>
      create(pathOf(CORE, 'events'), `${name}.staged`, {
        involvedObject: { kind: 'Pod', namespace, name, uid },
        type: 'Warning',
        lastTimestamp: ago(5),
        reason,
        message,
      }),
    async grant(user, resources) {
      await create(pathOf(RBAC, 'roles'), user, { rules: [{ apiGroups: [''], resources, verbs: ['get', 'list'] }] });
      const binding = { roleRef: { kind: 'Role', name: user }, subjects: [{ kind: 'User', name: user }] };
      await create(pathOf(RBAC, 'rolebindings'), user, binding);
    },
  };
}
