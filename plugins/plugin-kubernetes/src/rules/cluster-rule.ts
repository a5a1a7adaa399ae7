import type { FindingRule, RuleFinding } from '@aic/plugin-sdk';
import { shellWord } from '@aic/plugin-sdk/terminal/shell-word';
import { keyOf, type ClusterFacts, type Faults, type Ref } from '../facts.ts';

export type ClusterRule = FindingRule<{ kubernetes: ClusterFacts }>;

/** The start of a suggested command, with the context and the namespace in it. */
export type KubectlFor = (namespace?: string) => string;

interface Plan<Fault> {
  /** Without `kubernetes.`, as are those in `explains`. */
  id: string;
  topics?: readonly string[];
  explains?: readonly string[];
  faults(all: Faults): readonly Fault[];
  tell(fault: Fault, kubectl: KubectlFor): RuleFinding;
  fires: readonly { name: string; says: string; faults: Partial<Faults> }[];
  quiet: readonly { name: string; faults: Partial<Faults> }[];
}

/** What a fault in a workload's pods leads to. */
export const WORKLOAD_EFFECTS = ['rollout-stuck', 'job-failed', 'job-stuck', 'no-endpoints'];

export const API: Ref = { kind: 'Deployment', namespace: 'shop', name: 'api' };

/** A rule that tells one kind of fault. Each message names the context, since `aic diagnose` is otherwise about this host. */
export function clusterRule<Fault>(plan: Plan<Fault>): ClusterRule {
  return {
    id: `kubernetes.${plan.id}`,
    needs: ['kubernetes'],
    topics: [...(plan.topics ?? []), 'kubernetes', 'k8s', 'container'],
    explains: plan.explains?.map((id) => `kubernetes.${id}`),
    judge({ kubernetes: { context, faults } }) {
      const kubectl: KubectlFor = (namespace) =>
        `kubectl --context ${shellWord(context)}${namespace === undefined ? '' : ` -n ${shellWord(namespace)}`}`;
      return plan.faults(faults).map((fault) => {
        const finding = plan.tell(fault, kubectl);
        return { ...finding, message: `[${context}] ${finding.message}` };
      });
    },
    examples: {
      fires: plan.fires.map(({ faults, ...example }) => ({ ...example, facts: exampleFacts(faults) })),
      quiet: plan.quiet.map(({ faults, ...example }) => ({ ...example, facts: exampleFacts(faults) })),
    },
  };
}

/** A symptom that names the workload ranks its findings first. */
export function about(owner: Ref, detail: string): Pick<RuleFinding, 'subject' | 'culprit'> {
  return { subject: keyOf(owner), culprit: { pid: null, name: owner.name, detail } };
}

function exampleFacts(faults: Partial<Faults>): { kubernetes: ClusterFacts } {
  return {
    kubernetes: {
      context: 'prod',
      namespace: null,
      counts: { pods: 3, workloads: 1, jobs: 0, services: 1, claims: 0, nodes: 2 },
      faults: { pods: [], rollouts: [], jobs: [], claims: [], services: [], nodes: [], ...faults },
      missed: [],
    },
  };
}
