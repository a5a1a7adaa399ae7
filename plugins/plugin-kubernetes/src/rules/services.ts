import { shellWord } from '@aic/plugin-sdk/terminal/shell-word';
import { keyOf, type ServiceFault } from '../facts.ts';
import { nameOf } from '../wording.ts';
import { about, API, clusterRule } from './cluster-rule.ts';

const MISSPELT: ServiceFault = {
  service: { ...API, kind: 'Service' },
  selector: 'app=apii',
  cause: 'no-match',
  owners: [],
  detail: 'Deployment api has app=api',
};

export const noEndpoints = clusterRule({
  id: 'no-endpoints',
  topics: ['network', 'service'],
  faults: ({ services }) => services,
  tell({ service, selector, cause, owners, detail }, kubectl) {
    const why = {
      'no-match': `no pod matches its selector ${selector}${detail === '' ? '' : ` (${detail})`}`,
      'no-port': `none of its pods has a port named ${detail}`,
      'none-ready': 'none of its pods is ready',
    }[cause];
    const next = cause === 'no-port' ? `describe pods -l ${shellWord(selector)}` : 'get pods --show-labels';
    return {
      // One that selects nothing is as often left over as it is broken.
      severity: cause === 'no-match' ? 'warn' : 'crit',
      ...about(service, `selector ${selector}`),
      message: `${nameOf(service)} has no endpoints: ${why}.`,
      followup: `${kubectl(service.namespace)} ${next}`,
      links: cause === 'none-ready' ? owners.map(keyOf) : [],
    };
  },
  fires: [
    { name: 'a misspelt selector', says: 'app=apii (Deployment api has app=api)', faults: { services: [MISSPELT] } },
    {
      name: 'a wrong port name',
      says: 'has a port named web',
      faults: { services: [{ ...MISSPELT, cause: 'no-port', owners: [API], detail: 'web' }] },
    },
  ],
  quiet: [{ name: 'a healthy cluster', faults: {} }],
});
