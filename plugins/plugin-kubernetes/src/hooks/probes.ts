import type { ContributionHook, Probe } from '@aic/plugin-sdk';
import { keyOf, type ClusterFacts } from '../facts.ts';
import { describeScope } from '../wording.ts';

const kubernetes: Probe<ClusterFacts> = {
  id: 'kubernetes',
  summary: "The workloads and nodes of kubectl's cluster",
  topics: ['kubernetes', 'k8s', 'container'],
  sources: [{ programs: ['kubectl'], collect: async (context) => (await import('../collect.ts')).collect(context) }],
  describe(facts) {
    const { pods, rollouts, jobs, claims, services, nodes } = facts.faults;
    const lines = [
      ...nodes.flatMap(({ node, conditions }) =>
        conditions.map(({ type, detail }) => `node/${node}: ${type}. ${detail}`),
      ),
      ...pods.map((pod) => `${keyOf(pod.owner)}: ${pod.type} in ${pod.affected} of ${pod.total} pods. ${pod.detail}`),
      ...[...rollouts, ...jobs].map(({ owner, cause, detail }) => `${keyOf(owner)}: ${cause}. ${detail}`),
      ...claims.map(({ owner, detail }) => `${keyOf(owner)}: unbound claim. ${detail}`),
      ...services.map(({ service, cause, detail }) => `${keyOf(service)}: no endpoints, ${cause}. ${detail}`),
    ];
    return [describeScope(facts), ...lines.map((line) => line.trimEnd())];
  },
};

export const probes: ContributionHook<'probes'> = () => [kubernetes];
