import type { FindingRule, RuleFinding } from '@aic/plugin-sdk';
import { mebibytes, type Server } from './server.js';

type Facts = { redis: Server[] };

const CRITICAL_PERCENT = 95;

function factsWith(changes: Partial<Server>): Facts {
  const healthy = { used_bytes: 2 ** 20, max_bytes: 2 ** 26, evicted_keys: 0, clients: 1, last_save_failed: false };
  return { redis: [{ address: '127.0.0.1:6379', policy: 'noeviction', ...healthy, ...changes }] };
}

export const maxmemory: FindingRule<Facts> = {
  id: 'redis.maxmemory',
  needs: ['redis'],
  threshold: 90,
  judge: ({ redis }, { threshold }) =>
    redis.flatMap(({ address, used_bytes, max_bytes, policy, evicted_keys }): RuleFinding[] => {
      const percent = Math.round((100 * used_bytes) / max_bytes);
      if (max_bytes === 0 || percent < threshold) return [];
      const refuses = policy === 'noeviction';
      const effect = refuses ? 'refuses writes at that limit' : `has evicted ${evicted_keys} keys`;
      return [
        {
          severity: refuses && percent >= CRITICAL_PERCENT ? 'crit' : 'warn',
          subject: address,
          message: `Redis at ${address} uses ${percent}% of its maxmemory of ${mebibytes(max_bytes)}, and ${effect}.`,
          evidence: [`maxmemory-policy is ${policy}`],
          followup: 'Find the big keys with redis-cli --bigkeys, or raise maxmemory.',
        },
      ];
    }),
  examples: {
    fires: [
      { name: 'full', facts: factsWith({ used_bytes: 2 ** 26 }), says: 'refuses writes' },
      {
        name: 'evicting',
        facts: factsWith({ used_bytes: 2 ** 26, policy: 'allkeys-lru', evicted_keys: 7 }),
        says: 'evicted 7 keys',
      },
    ],
    quiet: [
      { name: 'room left', facts: factsWith({}) },
      { name: 'no limit', facts: factsWith({ max_bytes: 0 }) },
    ],
  },
};

export const saveFailed: FindingRule<Facts> = {
  id: 'redis.save-failed',
  needs: ['redis'],
  judge: ({ redis }) =>
    redis
      .filter((server) => server.last_save_failed)
      .map(({ address }) => ({
        severity: 'crit',
        subject: address,
        message: `Redis at ${address} could not save its data, after which it refuses writes by default.`,
        followup: "Read Redis's log, and check the space and the permissions of its folder.",
      })),
  examples: {
    fires: [{ name: 'a failed save', facts: factsWith({ last_save_failed: true }), says: 'could not save' }],
    quiet: [{ name: 'saved', facts: factsWith({}) }],
  },
};
