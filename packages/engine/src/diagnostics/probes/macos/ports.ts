import type { ConnectionGroup, Listener, PortFacts, ProbeSource, ProcessRef } from '@aic/plugin-sdk';
import { systemReason } from '../../../config/system-error.ts';
import { groupsOf } from '../../tally.ts';

interface OpenSocket {
  owner: ProcessRef;
  /** `local` or `local->remote` */
  name: string;
  state: string;
}

export const macPorts: ProbeSource<PortFacts> = {
  platform: 'darwin',
  programs: ['lsof'],
  async collect(context) {
    const stdout = await context.run(['lsof', '-nP', '-w', '-iTCP', '-FpcnT']).catch((error: unknown) => {
      // lsof exits 1, without a word, when it finds nothing.
      if (systemReason(error) === 'lsof exited with 1') return '';
      throw error;
    });
    const sockets = parseLsof(stdout);
    const inState = (wanted: string): OpenSocket[] => sockets.filter(({ state }) => state === wanted);
    const connections = groupsOf(
      sockets.filter(({ state }) => state !== 'LISTEN'),
      ({ state }) => state,
    );
    return {
      listeners: inState('LISTEN').map(toListener),
      states: Object.fromEntries(connections.map((group) => [group[0].state, group.length])),
      close_wait: groupsOf(inState('CLOSE_WAIT'), ({ owner }) => owner).map((group): ConnectionGroup => ({
        count: group.length,
        owner: group[0].owner,
        endpoint: group[0].name.split('->')[1] ?? '',
      })),
    };
  },
};

/** Each line is one field, named by its first letter. */
function parseLsof(text: string): OpenSocket[] {
  return text.split(/^p/m).flatMap((block) => {
    const owner = { pid: parseInt(block), name: /^c(.*)$/m.exec(block)?.[1] ?? '' };
    return [...block.matchAll(/^n(.*)\nTST=(\w+)$/gm)].map(([, name = '', state = '']) => ({ owner, name, state }));
  });
}

function toListener({ owner, name }: OpenSocket): Listener {
  const colon = name.lastIndexOf(':');
  const address = name.slice(0, colon).replace(/[[\]]/g, '').replace('*', '0.0.0.0');
  return { protocol: 'tcp', address, port: Number(name.slice(colon + 1)), owner };
}
