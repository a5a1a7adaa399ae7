import type { Facts, FindingRule } from '@aic/plugin-sdk';
import { severityAt } from '../../thresholds.ts';
import { percent, percentOf, size } from '@aic/plugin-sdk/terminal/amounts';
import { FAILURES } from '../error-links.ts';
import { aProcess, GB, manyProcesses } from '../example-facts.ts';
import { findMemoryCulprit } from './memory-culprit.ts';

const nearlyFull = { total_bytes: 16 * GB, available_bytes: 0.5 * GB };

export const memoryLow: FindingRule<Facts<'memory'>> = {
  id: 'memory.low',
  needs: ['memory'],
  topics: ['memory', 'slow'],
  explains: ['memory.swap', 'memory.pressure', 'memory.oom-kill', 'io.saturated', ...FAILURES],
  judge(facts, { threshold }) {
    const { total_bytes, available_bytes, shared_bytes: shared = 0 } = facts.memory;
    const used = total_bytes - available_bytes;
    const share = percentOf(used, total_bytes);
    if (share < threshold) return [];
    const {
      because,
      evidence = [],
      links,
      ...blamed
    } = findMemoryCulprit(facts, facts.process?.processes ?? [], { used, shared });
    return [
      {
        severity: severityAt(share),
        subject: 'memory',
        message: `Memory is ${percent(share)} used${because}.`,
        evidence: [`${size(available_bytes)} available of ${size(total_bytes)}`, ...evidence],
        links: [...links, 'errno:ENOMEM', 'host-memory'],
        ...blamed,
      },
    ];
  },
  examples: {
    fires: [
      {
        name: 'one process',
        says: 'java (pid 412) holds 14 GB',
        facts: { memory: nearlyFull, process: { processes: [aProcess({ rss_bytes: 14 * GB })] } },
      },
      {
        name: 'many workers',
        says: 'php-fpm (pid 500), with 27 more of that name, holds 14 GB',
        facts: {
          memory: nearlyFull,
          process: { processes: manyProcesses(28, { name: 'php-fpm', rss_bytes: 0.5 * GB }) },
        },
      },
      { name: 'tmpfs', says: '12 GB is files on tmpfs', facts: { memory: { ...nearlyFull, shared_bytes: 12 * GB } } },
    ],
    quiet: [
      { name: 'the page cache fills the rest', facts: { memory: { total_bytes: 16 * GB, available_bytes: 11 * GB } } },
    ],
  },
};
