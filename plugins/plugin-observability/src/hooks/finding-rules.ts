import type { ContributionHook, DiskFacts, FindingRule } from '@aic/plugin-sdk';
import type { OomFacts, ScrapeFacts } from '../fleet/own-facts.ts';
import { count } from '../wording.ts';

/** `disk.full` tells of a disk from here on, with the time that it has left. */
const FULL_PERCENT = 90;
const HALF_FULL_PERCENT = 50;

const hostDown: FindingRule<{ scrape: ScrapeFacts }> = {
  id: 'host.down',
  needs: ['scrape'],
  topics: ['network', 'hang', 'service'],
  judge: ({ scrape }) =>
    scrape.up
      ? []
      : [
          {
            severity: 'crit',
            subject: 'node exporter',
            message: `The host or its node exporter is down, or cut off: ${scrape.backend} cannot scrape it.`,
            followup: "If it can be reached, check node exporter. Prometheus's targets page has the scrape's error.",
          },
        ],
  examples: {
    fires: [
      { name: 'the scrape fails', says: 'prom cannot scrape it', facts: { scrape: { up: false, backend: 'prom' } } },
    ],
    quiet: [{ name: 'the scrape works', facts: { scrape: { up: true, backend: 'prom' } } }],
  },
};

const oomKills: FindingRule<{ oom: OomFacts }> = {
  id: 'host.oom-kill',
  needs: ['oom'],
  topics: ['oom', 'memory', 'service'],
  judge: ({ oom: { kills } }, { sinceSecs }) =>
    kills === 0
      ? []
      : [
          {
            severity: 'crit',
            subject: 'memory',
            message: `The OOM killer ended ${count(kills, 'process', 'processes')} in the last ${Math.ceil(sinceSecs / 60)} min.`,
            followup: 'The kernel log names the victim; as root: dmesg | grep -i "killed process"',
          },
        ],
  examples: {
    fires: [{ name: 'the counter grew', says: 'ended 2 processes', facts: { oom: { kills: 2 } } }],
    quiet: [{ name: 'only earlier kills', facts: { oom: { kills: 0 } } }],
  },
};

const growing = (used: number, growth_bytes_per_sec: number): { disk: DiskFacts; scrape: ScrapeFacts } => ({
  scrape: { up: true, backend: 'prom' },
  disk: {
    dead_mounts: [],
    filesystems: [
      {
        mount: '/var',
        source: '/dev/sda2',
        type: 'ext4',
        used_bytes: used * 1e9,
        available_bytes: (100 - used) * 1e9,
        growth_bytes_per_sec,
      },
    ],
  },
});

/** Needs `scrape` so that it judges only a trend from metrics, and never this host's growth over one second. */
const diskTrend: FindingRule<{ disk: DiskFacts }> = {
  id: 'disk.trend',
  needs: ['disk', 'scrape'],
  // In minutes.
  threshold: 120,
  judge: ({ disk }, { threshold }) =>
    disk.filesystems.flatMap(({ mount, used_bytes, available_bytes, growth_bytes_per_sec: growth = 0 }) => {
      const used = (100 * used_bytes) / (used_bytes + available_bytes);
      const minutes = available_bytes / growth / 60;
      if (used < HALF_FULL_PERCENT || used >= FULL_PERCENT || !(minutes <= threshold)) return [];
      return {
        severity: 'warn',
        confidence: 'medium',
        source: 'inferred',
        subject: mount,
        message: `${mount} is ${Math.round(used)}% full, and has ${Math.ceil(minutes)} min left at the pace of the last 15.`,
        followup: 'See what is growing: aic diagnose disk',
      };
    }),
  examples: {
    fires: [{ name: 'steady growth', says: '/var is 70% full, and has 50 min left', facts: growing(70, 1e7) }],
    quiet: [
      { name: 'slow growth', facts: growing(70, 1e5) },
      { name: 'a download onto a roomy disk', facts: growing(20, 1e8) },
    ],
  },
};

/** For what only metrics show. aic's own rules judge the rest. */
export const findingRules: ContributionHook<'findingRules'> = () => [hostDown, oomKills, diskTrend];
