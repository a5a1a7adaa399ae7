import type { Container, Facts, FindingRule } from '@aic/plugin-sdk';
import { duration } from '@aic/plugin-sdk/terminal/amounts';
import { shellWord } from '@aic/plugin-sdk/terminal/shell-word';
import { blameThing } from '../culprits.ts';

/** Success, Ctrl-C and `docker stop`. */
const ORDERLY_EXITS = [0, 130, 143];

const one = (changes: Partial<Container>): Facts<'docker_ps'> => ({
  docker_ps: {
    containers: [
      { id: '3f2a9c1d77e0', name: 'api', image: 'api:7', state: 'running', status: 'Up', unhealthy: false, ...changes },
    ],
  },
});

export const containerDown: FindingRule<Facts<'docker_ps'>> = {
  id: 'container.down',
  needs: ['docker_ps'],
  judge: ({ docker_ps }, { sinceSecs }) =>
    docker_ps.containers.flatMap((container) => {
      const { id, name, image, state, status } = container;
      const trouble = troubleOf(container, sinceSecs);
      if (!trouble) return [];
      return {
        severity: state === 'restarting' ? 'crit' : 'warn',
        subject: name,
        message: `Container ${name} (${image}) ${trouble}.`,
        culprit: blameThing(name, status),
        followup: `Read its last words: docker logs --tail 50 ${shellWord(name)}`,
        links: [id],
      };
    }),
  examples: {
    fires: [
      {
        name: 'it crashed',
        says: 'exited with code 137 5 min ago',
        facts: one({ state: 'exited', exit: { code: 137, secs_ago: 300 } }),
      },
      {
        name: 'a crash loop',
        says: 'keeps restarting',
        facts: one({ state: 'restarting', exit: { code: 1, secs_ago: 3 } }),
      },
      { name: 'unhealthy', says: 'is unhealthy', facts: one({ unhealthy: true }) },
    ],
    quiet: [
      { name: 'stopped on purpose', facts: one({ state: 'exited', exit: { code: 143, secs_ago: 60 } }) },
      { name: 'it crashed last week', facts: one({ state: 'exited', exit: { code: 1, secs_ago: 604_800 } }) },
    ],
  },
};

function troubleOf({ state, unhealthy, exit }: Container, sinceSecs: number): string | undefined {
  if (unhealthy) return 'is unhealthy: its health check fails';
  if (state === 'restarting') return `keeps restarting${exit ? `, exiting with code ${exit.code}` : ''}`;
  if (!exit || ORDERLY_EXITS.includes(exit.code) || exit.secs_ago >= sinceSecs) return undefined;
  return `exited with code ${exit.code} ${duration(exit.secs_ago)} ago`;
}
