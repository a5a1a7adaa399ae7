import { count } from '@aic/plugin-sdk/terminal/amounts';
import { because } from '../wording.ts';
import { clusterRule, WORKLOAD_EFFECTS } from './cluster-rule.ts';
import { examplePods, podFinding, podsWith } from './pod-finding.ts';

const EXIT_MEANINGS: Partial<Record<number, string>> = {
  0: 'it finishes, but is expected to keep running',
  126: 'its command is not executable',
  127: 'its command was not found',
  134: 'SIGABRT',
  137: 'SIGKILL',
  139: 'SIGSEGV',
  143: 'SIGTERM',
};

const KILLED = { type: 'oom-kill', container: 'app', memory_limit: '256Mi', restarts: 4, recovered: false } as const;
const CRASHING = { type: 'crash-loop', container: 'app', exit_code: 1, restarts: 7, failed_probe: null } as const;

export const oomKill = clusterRule({
  id: 'oom-kill',
  topics: ['oom', 'memory', 'service'],
  explains: ['not-ready', ...WORKLOAD_EFFECTS],
  faults: ({ pods }) => podsWith(pods, 'oom-kill'),
  tell(fault, kubectl) {
    const { container, memory_limit: limit, restarts, recovered } = fault;
    const bound = limit === null ? 'with no limit of its own' : `with a limit of ${limit}`;
    const since = restarts === 0 ? '' : ` (${count(restarts, 'restart')}${recovered ? '; it is running again' : ''})`;
    const finding = podFinding(
      fault,
      kubectl,
      `ran out of memory: container ${container} was OOM-killed ${bound}${since}.`,
    );
    const remedy = limit === null ? 'Give it a memory request and limit' : 'Raise the limit';
    return { ...finding, followup: `${remedy}, or see what grew: ${finding.followup ?? ''}` };
  },
  fires: [
    { name: 'at its limit', says: 'OOM-killed with a limit of 256Mi (4 restarts)', faults: examplePods(KILLED) },
    { name: 'on a full node', says: 'no limit of its own', faults: examplePods({ ...KILLED, memory_limit: null }) },
  ],
  quiet: [{ name: 'another SIGKILL', faults: examplePods({ ...CRASHING, exit_code: 137 }) }],
});

export const crashLoop = clusterRule({
  id: 'crash-loop',
  topics: ['service'],
  explains: ['not-ready', ...WORKLOAD_EFFECTS],
  faults: ({ pods }) => podsWith(pods, 'crash-loop'),
  tell(fault, kubectl) {
    const how = `container ${fault.container} ${endingOf(fault)} (${count(fault.restarts, 'restart')})`;
    return podFinding(fault, kubectl, `is in a crash loop: ${how}.`, [fault.detail]);
  },
  fires: [
    {
      name: 'an error at start',
      says: '[prod] Deployment shop/api is in a crash loop: container app exits with code 1 (7 restarts).',
      faults: examplePods(CRASHING),
    },
    { name: 'a wrong command', says: 'was not found', faults: examplePods({ ...CRASHING, exit_code: 127 }) },
    {
      name: 'a liveness probe',
      says: 'is killed for failing its liveness probe',
      faults: examplePods({ ...CRASHING, exit_code: 137, failed_probe: 'liveness' }),
    },
  ],
  quiet: [{ name: 'a loop of OOM kills', faults: examplePods(KILLED) }],
});

export const podFailed = clusterRule({
  id: 'pod-failed',
  faults: ({ pods }) => podsWith(pods, 'pod-failed'),
  tell: (fault, kubectl) => ({
    ...podFinding(fault, kubectl, `${fault.evicted ? 'was evicted' : 'failed'}${because(fault.detail)}`),
    severity: 'warn',
    links: fault.evicted ? [`evicted-from:${fault.node ?? ''}`] : [],
  }),
  fires: [
    {
      name: 'an eviction',
      says: 'was evicted: The node was low on resource: memory.',
      faults: examplePods({ type: 'pod-failed', evicted: true }, 'The node was low on resource: memory.'),
    },
  ],
  quiet: [{ name: 'a pod that is restarted', faults: examplePods(CRASHING) }],
});

function endingOf({ exit_code, failed_probe }: { exit_code: number | null; failed_probe: string | null }): string {
  if (failed_probe !== null) return `is killed for failing its ${failed_probe} probe`;
  if (exit_code === null) return 'keeps ending';
  const meaning = EXIT_MEANINGS[exit_code];
  return `exits with code ${exit_code}${meaning === undefined ? '' : `, ${meaning}`}`;
}
