import { CRITICAL_PERCENT, DEFAULT_THRESHOLD } from '../diagnostics/thresholds.ts';
import { percent, size } from '@aic/plugin-sdk/terminal/amounts';
import type { Thresholds } from './levels.ts';
import type { DiskSample, Sample, Use } from './sample/sample.ts';
import type { MonitorSettings } from './status.ts';

export type ResourceKind = 'cpu' | 'memory' | 'disk' | 'inodes' | 'mount';

/** One resource in one sample. */
export interface Reading {
  kind: ResourceKind;
  /** `memory`, `disk:/var`… */
  resource: string;
  percent: number;
  /** How an alert names it. */
  label: string;
  /** How an alert words its state. */
  state: string;
  disk?: DiskSample;
  group?: Use['group'];
}

/** The finding rule whose threshold is also the monitor's, and how many samples running make a warning and a crisis. */
const KINDS: Record<ResourceKind, { rule?: string; warnSamples: number; critSamples: number }> = {
  // Any build takes every core for a while.
  cpu: { warnSamples: 5, critSamples: 60 },
  memory: { rule: 'memory.low', warnSamples: 2, critSamples: 2 },
  disk: { rule: 'disk.full', warnSamples: 1, critSamples: 1 },
  inodes: { rule: 'disk.inodes', warnSamples: 1, critSamples: 1 },
  mount: { warnSamples: 5, critSamples: 5 },
};

export function thresholdsOf(kind: ResourceKind, { thresholds }: MonitorSettings): Thresholds {
  const { rule = '', warnSamples, critSamples } = KINDS[kind];
  const warn = thresholds[rule] ?? DEFAULT_THRESHOLD;
  return {
    warn: { percent: warn, samples: warnSamples },
    crit: { percent: Math.max(warn, CRITICAL_PERCENT), samples: critSamples },
  };
}

export function readingsOf({ cpu, memory, disks, remoteMounts }: Sample): Reading[] {
  const share = (use: Use): Pick<Reading, 'percent' | 'state' | 'group'> => ({
    group: use.group,
    percent: use.percent,
    state: `${percent(use.percent)}${use.limit ? ` of its limit of ${use.limit}` : ''}`,
  });
  return [
    { kind: 'cpu', resource: 'cpu', label: 'cpu', ...share(cpu) },
    { kind: 'memory', resource: 'memory', label: 'mem', ...share(memory) },
    ...disks.flatMap(diskReadings),
    ...remoteMounts.map(({ mount, answers }): Reading => ({
      ...named('mount', mount),
      percent: answers ? 0 : 100,
      state: answers ? 'answers again' : 'does not answer',
    })),
  ];
}

function diskReadings(disk: DiskSample): Reading[] {
  const { mount, freeBytes, percent: used, inodePercent } = disk;
  return [
    { ...named('disk', mount), disk, percent: used, state: `${percent(used)}, ${size(freeBytes)} free` },
    { ...named('inodes', mount), percent: inodePercent, state: percent(inodePercent) },
  ];
}

function named(kind: ResourceKind, mount: string): Pick<Reading, 'kind' | 'resource' | 'label'> {
  return { kind, resource: `${kind}:${mount}`, label: `${kind} ${mount}` };
}
