import type { RuleFinding } from '@aic/plugin-sdk';
import { duration } from '@aic/plugin-sdk/terminal/amounts';
import { shellWord } from '@aic/plugin-sdk/terminal/shell-word';
import { keyOf, type NodeFault } from '../facts.ts';
import { because, nameOf, someOf } from '../wording.ts';
import { API, clusterRule, WORKLOAD_EFFECTS, type KubectlFor } from './cluster-rule.ts';

/** The taint that each condition puts on its node, as the scheduler names it. */
const TAINTS: Partial<Record<string, string[]>> = {
  Ready: ['not-ready', 'unreachable'],
  MemoryPressure: ['memory-pressure'],
  DiskPressure: ['disk-pressure'],
  PIDPressure: ['pid-pressure'],
  NetworkUnavailable: ['network-unavailable'],
};

const DOWN: NodeFault = {
  node: 'n1',
  down: true,
  cordoned: false,
  conditions: [{ type: 'Ready', detail: 'Kubelet stopped posting node status.' }],
  secs: 600,
  owners: [API],
};
const PRESSED: NodeFault = { ...DOWN, down: false, conditions: [{ type: 'DiskPressure', detail: '' }], owners: [] };

export const nodeNotReady = clusterRule({
  id: 'node-not-ready',
  topics: ['hang', 'service'],
  explains: ['pending', ...WORKLOAD_EFFECTS],
  faults: ({ nodes }) => nodes.filter(({ down }) => down),
  tell(fault, kubectl) {
    const { cordoned, conditions, owners } = fault;
    const [ready, ...others] = conditions;
    return {
      ...nodeFinding(fault, kubectl, `is ${cordoned ? 'cordoned and ' : ''}NotReady`, ready?.detail),
      severity: cordoned ? 'warn' : 'crit',
      evidence: [
        ...others.map(({ type, detail }) => `${type}${because(detail)}`),
        ...(owners.length > 0 ? [`It has pods of ${someOf(owners.map(nameOf))}.`] : []),
      ],
    };
  },
  fires: [{ name: 'a silent kubelet', says: 'n1 is NotReady, since 10 min ago: Kubelet', faults: { nodes: [DOWN] } }],
  quiet: [{ name: 'a node that still works', faults: { nodes: [PRESSED] } }],
});

export const nodeCondition = clusterRule({
  id: 'node-condition',
  topics: ['disk', 'memory'],
  explains: ['pending', 'pod-failed'],
  faults: ({ nodes }) => nodes.filter(({ down }) => !down),
  tell(fault, kubectl) {
    const types = fault.conditions.map(({ type }) => type).join(' and ');
    const details = fault.conditions.map(({ detail }) => detail).filter(Boolean);
    return nodeFinding(fault, kubectl, `has ${types}`, details.join('; '));
  },
  fires: [{ name: 'a full disk', says: 'Node n1 has DiskPressure', faults: { nodes: [PRESSED] } }],
  quiet: [{ name: 'a node that is down', faults: { nodes: [DOWN] } }],
});

function nodeFinding(fault: NodeFault, kubectl: KubectlFor, says: string, detail = ''): RuleFinding {
  const { node, conditions, secs, owners } = fault;
  const taints = conditions.flatMap(({ type }) => TAINTS[type] ?? []).map((taint) => `taint:${taint}`);
  return {
    severity: 'warn',
    subject: `node/${node}`,
    culprit: { pid: null, name: node, detail: says },
    message: `Node ${node} ${says}${secs === null ? '' : `, since ${duration(secs)} ago`}${because(detail)}`,
    followup: `${kubectl()} describe node ${shellWord(node)}`,
    links: [...taints, `evicted-from:${node}`, ...owners.map(keyOf)],
  };
}
