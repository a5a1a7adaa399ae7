import type { LevelChange } from '@aic/plugin-sdk';
import { top } from '../diagnostics/tally.ts';
import { exhaustionOf, HISTORY_LENGTH, trendOf, type Point } from './history.ts';
import { isWorsening, LEVELS, LevelTracker } from './levels.ts';
import { readingsOf, thresholdsOf, type Reading } from './resources.ts';
import type { Sample } from './sample/sample.ts';
import type { DiskGauge, Gauge, MonitorReport, MonitorSettings, MonitorStatus } from './status.ts';

const CPU_NOISE = 10;
const NOISE = 0.5;

/** The process that uses the most of a resource, with its amount: `node 12 GB`. */
export type FindTop = (reading: Reading) => Promise<string | undefined>;

interface Watched {
  reading: Reading;
  tracker: LevelTracker;
  points: Point[];
}

/** Turns a series of samples into gauges and changes of level. */
export class Watcher {
  readonly #watched = new Map<string, Watched>();

  constructor(
    private readonly settings: MonitorSettings,
    private readonly findTop: FindTop,
  ) {}

  async add(sample: Sample): Promise<MonitorReport> {
    const readings = readingsOf(sample);
    const changes = this.#forgetAllBut(readings);
    for (const reading of readings) {
      const transition = this.#record(reading, sample.secs).add(reading.percent, sample.secs);
      if (!transition) continue;
      const culprit = isWorsening(transition) ? await this.findTop(reading) : undefined;
      const message = `${reading.label} ${reading.state}${culprit ? ` — top: ${culprit}` : ''}`;
      changes.push({ resource: reading.resource, ...transition, message });
    }
    return { status: this.#status(sample), changes };
  }

  #record(reading: Reading, secs: number): LevelTracker {
    const known = this.#watched.get(reading.resource);
    const tracker = known?.tracker ?? new LevelTracker(thresholdsOf(reading.kind, this.settings));
    const points = [...(known?.points ?? []), { secs, percent: reading.percent }].slice(-HISTORY_LENGTH);
    this.#watched.set(reading.resource, { reading, tracker, points });
    return tracker;
  }

  #forgetAllBut(readings: readonly Reading[]): LevelChange[] {
    const present = new Set(readings.map(({ resource }) => resource));
    const gone = [...this.#watched].filter(([resource]) => !present.has(resource));
    return gone.flatMap(([resource, { reading, tracker }]) => {
      this.#watched.delete(resource);
      const transition = tracker.end();
      return transition
        ? { resource, ...transition, message: `${reading.label} is no longer mounted for writing` }
        : [];
    });
  }

  #status({ load, ownMount, remoteMounts }: Sample): MonitorStatus {
    const watched = (resource: string): Watched => this.#watched.get(resource) as Watched;
    const disks = [...this.#watched.values()].flatMap((each) => diskGauge(each) ?? []);
    return {
      cpu: gauge(watched('cpu'), CPU_NOISE),
      memory: gauge(watched('memory'), NOISE),
      disk: top(disks, (disk) => urgency(disk, ownMount), 1)[0],
      load,
      deadMounts: remoteMounts
        .map(({ mount }) => mount)
        .filter((mount) => watched(`mount:${mount}`).tracker.level !== 'normal'),
    };
  }
}

function gauge({ reading, tracker, points }: Watched, noise: number): Gauge {
  const history = points.map(({ percent }) => Math.round(percent * 10) / 10);
  return { percent: history.at(-1) ?? reading.percent, level: tracker.level, history, trend: trendOf(points, noise) };
}

function diskGauge(watched: Watched): DiskGauge | undefined {
  const { reading, tracker, points } = watched;
  if (!reading.disk) return undefined;
  const { mount, freeBytes } = reading.disk;
  const exhaustion = exhaustionOf(points, tracker.thresholds.crit.percent);
  return { ...gauge(watched, NOISE), mount, freeBytes, exhaustion };
}

/** A disk that is running out comes before one that has long been nearly full. */
function urgency({ exhaustion, level, mount, percent }: DiskGauge, ownMount: string | undefined): number {
  if (exhaustion) return 1e6 - exhaustion.secs;
  return LEVELS.indexOf(level) * 1000 + (mount === ownMount ? 200 : 0) + percent;
}
