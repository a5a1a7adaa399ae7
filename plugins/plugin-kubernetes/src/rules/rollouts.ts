import { shellWord } from '@aic/plugin-sdk/terminal/shell-word';
import type { RolloutFault } from '../facts.ts';
import { because, nameOf } from '../wording.ts';
import { about, API, clusterRule } from './cluster-rule.ts';

const SAYS: Record<RolloutFault['cause'], string> = {
  deadline: 'has a stuck rollout, past its progress deadline',
  'cannot-create': 'cannot create its pods',
  'no-pods': 'has no pods',
  'waits-for-pod': 'has a stuck rollout, which waits for a pod to be ready',
};

const STUCK: RolloutFault = { owner: API, desired: 3, ready: 2, updated: 1, cause: 'deadline', detail: '' };

export const rolloutStuck = clusterRule({
  id: 'rollout-stuck',
  topics: ['build', 'hang'],
  explains: ['no-endpoints'],
  faults: ({ rollouts }) => rollouts,
  tell({ owner, desired, ready, updated, cause, detail }, kubectl) {
    const progress = `${updated} of ${desired} updated, ${ready} ready`;
    return {
      severity: ready === 0 ? 'crit' : 'warn',
      ...about(owner, progress),
      message: `${nameOf(owner)} ${SAYS[cause]} (${progress})${because(detail)}`,
      followup: `${kubectl(owner.namespace)} describe ${owner.kind.toLowerCase()} ${shellWord(owner.name)}`,
    };
  },
  fires: [
    { name: 'past its deadline', says: 'progress deadline (1 of 3 updated, 2 ready).', faults: { rollouts: [STUCK] } },
    {
      name: 'over a quota',
      says: 'cannot create its pods (1 of 3 updated, 2 ready): exceeded quota',
      faults: { rollouts: [{ ...STUCK, cause: 'cannot-create', detail: 'exceeded quota: compute' }] },
    },
  ],
  quiet: [{ name: 'a healthy cluster', faults: {} }],
});
