import { shellWord } from '@aic/plugin-sdk/terminal/shell-word';
import type { ClaimFault } from '../facts.ts';
import { because, nameOf, someOf } from '../wording.ts';
import { API, clusterRule } from './cluster-rule.ts';

const UNBOUND: ClaimFault = { owner: API, claims: ['data'], lost: false, detail: 'storage class fast does not exist' };

export const claimUnbound = clusterRule({
  id: 'claim-unbound',
  topics: ['disk'],
  explains: ['pending'],
  faults: ({ claims }) => claims,
  tell({ owner, claims, lost, detail }, kubectl) {
    const { kind, namespace } = owner;
    const state = lost ? 'lost' : 'unbound';
    const which = `${state} ${claims.length === 1 ? 'claim' : 'claims'} ${someOf(claims)}`;
    return {
      severity: lost ? 'crit' : 'warn',
      // Not the workload, whose pods may be pending for another reason.
      subject: `${namespace}/persistentvolumeclaim/${claims[0]}`,
      culprit: { pid: null, name: owner.name, detail: which },
      message: `${nameOf(owner)} ${kind === 'PersistentVolumeClaim' ? `is ${state}` : `is held up by ${which}`}${because(detail)}`,
      followup: `${kubectl(namespace)} describe pvc ${shellWord(claims[0])}`,
      links: claims.map((claim) => `claim:${namespace}/${claim}`),
    };
  },
  fires: [
    {
      name: 'a missing class',
      says: 'held up by unbound claim data: storage class fast',
      faults: { claims: [UNBOUND] },
    },
    {
      name: 'one that no pod mounts',
      says: 'PersistentVolumeClaim shop/data is lost',
      faults: { claims: [{ ...UNBOUND, owner: { ...API, kind: 'PersistentVolumeClaim', name: 'data' }, lost: true }] },
    },
  ],
  quiet: [{ name: 'a healthy cluster', faults: {} }],
});
