import type { RuleFinding } from '@aic/plugin-sdk';
import { shellWord } from '@aic/plugin-sdk/terminal/shell-word';
import type { Ailment, Faults, LogSource, PodFault } from '../facts.ts';
import { nameOf } from '../wording.ts';
import { about, API, type KubectlFor } from './cluster-rule.ts';

export function podsWith<Type extends Ailment['type']>(
  pods: readonly PodFault[],
  type: Type,
): (PodFault & { type: Type })[] {
  return pods.filter((fault): fault is PodFault & { type: Type } => fault.type === type);
}

/** What every finding about pods has. `says` follows the workload's name. It is critical when no pod is left to serve. */
export function podFinding(fault: PodFault, kubectl: KubectlFor, says: string, evidence: string[] = []): RuleFinding {
  const { owner, pod, node, affected, total, ready, log, log_lines = [] } = fault;
  const where = `${pod}${node === null ? '' : ` on ${node}`}`;
  const extent = `${affected} of ${total} ${total === 1 ? 'pod' : 'pods'}, ${affected > 1 ? 'such as ' : ''}${where}; ${ready} ready.`;
  return {
    severity: ready === 0 ? 'crit' : 'warn',
    ...about(owner, `pod ${where}`),
    message: `${nameOf(owner)} ${says}`,
    evidence: [extent, ...evidence.filter(Boolean), ...log_lines],
    followup: log ? logCommand(log, kubectl) : `${kubectl(owner.namespace)} describe pod ${shellWord(pod)}`,
  };
}

export function logCommand({ namespace, pod, container, previous }: LogSource, kubectl: KubectlFor): string {
  return `${kubectl(namespace)} logs ${shellWord(pod)} -c ${shellWord(container)}${previous ? ' --previous' : ''}`;
}

export function examplePods(ailment: Ailment, detail = ''): Partial<Faults> {
  return {
    pods: [{ ...ailment, detail, owner: API, pod: 'api-7d4b9-x2v', node: 'n1', affected: 2, total: 3, ready: 1 }],
  };
}
