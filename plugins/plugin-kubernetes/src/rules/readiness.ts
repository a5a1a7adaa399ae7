import { duration } from '@aic/plugin-sdk/terminal/amounts';
import { because } from '../wording.ts';
import { clusterRule, WORKLOAD_EFFECTS } from './cluster-rule.ts';
import { examplePods, podFinding, podsWith } from './pod-finding.ts';

const UNREADY = examplePods({ type: 'not-ready', container: 'app' }, 'Readiness probe failed: statuscode: 503');
const HELD = examplePods({ type: 'stuck-terminating', waited_secs: 1200, finalizers: ['example.com/backup'] });

export const notReady = clusterRule({
  id: 'not-ready',
  topics: ['service', 'network'],
  explains: WORKLOAD_EFFECTS,
  faults: ({ pods }) => podsWith(pods, 'not-ready'),
  tell(fault, kubectl) {
    const what =
      fault.container === null ? 'a readiness gate is shut' : `container ${fault.container} fails its readiness check`;
    return podFinding(fault, kubectl, `is running but not ready: ${what}.`, [fault.detail]);
  },
  fires: [{ name: 'a failing probe', says: 'container app fails its readiness check', faults: UNREADY }],
  quiet: [{ name: 'a pod on its way out', faults: HELD }],
});

export const stuckTerminating = clusterRule({
  id: 'stuck-terminating',
  topics: ['hang'],
  faults: ({ pods }) => podsWith(pods, 'stuck-terminating'),
  tell(fault, kubectl) {
    const { waited_secs, finalizers } = fault;
    const cause =
      finalizers.length > 0 ? `it waits for finalizer ${finalizers.join(', ')}` : 'its node has not stopped it';
    const says = `has a pod stuck in Terminating for ${duration(waited_secs)}${because(cause)}`;
    return { ...podFinding(fault, kubectl, says), severity: 'warn' };
  },
  fires: [{ name: 'a finalizer', says: 'for 20 min: it waits for finalizer example.com/backup', faults: HELD }],
  quiet: [{ name: 'a pod that is staying', faults: UNREADY }],
});
