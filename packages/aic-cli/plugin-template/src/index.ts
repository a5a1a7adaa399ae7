import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { FindingRule, Probe } from '@aic/plugin-sdk';

const QUEUE = '/tmp/my-plugin-queue';

type Queue = { waiting: number };

// A probe only looks, and gives facts.
const queue: Probe<Queue> = {
  id: 'my_plugin_queue',
  summary: 'jobs waiting in the queue',
  topics: ['queue', 'slow'],
  sources: [{ collect: ({ root }) => ({ waiting: readdirSync(join(root, QUEUE)).length }) }],
  describe: ({ waiting }) => [`${waiting} jobs are waiting`],
};

// A rule judges facts. Its examples run as tests.
const backlog: FindingRule<{ my_plugin_queue: Queue }> = {
  id: 'my-plugin.backlog',
  needs: ['my_plugin_queue'],
  judge({ my_plugin_queue: { waiting } }) {
    if (waiting < 3) return [];
    const message = `${waiting} jobs are waiting in ${QUEUE}.`;
    return [{ severity: 'warn', subject: QUEUE, message, followup: 'Check that the worker is running.' }];
  },
  examples: {
    fires: [{ name: 'a backlog', facts: { my_plugin_queue: { waiting: 40 } }, says: '40 jobs' }],
    quiet: [{ name: 'one job', facts: { my_plugin_queue: { waiting: 1 } } }],
  },
};

export const probes = (): Probe[] => [queue];
export const findingRules = (): FindingRule[] => [backlog];
