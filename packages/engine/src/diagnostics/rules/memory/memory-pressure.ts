import type { Facts, FindingRule } from '@aic/plugin-sdk';
import { sum } from '../../tally.ts';
import { percent } from '@aic/plugin-sdk/terminal/amounts';
import { isContained } from '../culprits.ts';
import { aHost, pressureOn } from '../example-facts.ts';
import { findMemoryCulprit } from './memory-culprit.ts';

export const memoryPressure: FindingRule<Facts<'pressure'>> = {
  id: 'memory.pressure',
  needs: ['pressure'],
  topics: ['memory', 'slow'],
  threshold: 25,
  explains: ['io.saturated'],
  judge(facts, { threshold }) {
    const { now, last_10s } = facts.pressure.memory;
    if (Math.min(now, last_10s) < threshold || isContained(facts)) return [];
    const processes = facts.process?.processes ?? [];
    const used = sum(processes, ({ rss_bytes }) => rss_bytes);
    const { because, ...blamed } = findMemoryCulprit(facts, processes, { used, shared: 0 });
    return [
      {
        ...blamed,
        severity: 'warn',
        confidence: 'medium',
        subject: 'memory',
        message: `Tasks wait for memory ${percent(last_10s)} of the time${because}.`,
        links: ['*'],
      },
    ];
  },
  examples: {
    fires: [{ name: 'constant reclaim', says: 'wait for memory 60%', facts: { pressure: pressureOn('memory', 60) } }],
    quiet: [
      { name: 'a little reclaim', facts: { pressure: pressureOn('memory', 4) } },
      {
        name: "a neighbour's",
        facts: { pressure: pressureOn('memory', 60), host: aHost({ container: { age_secs: 9 } }) },
      },
    ],
  },
};
