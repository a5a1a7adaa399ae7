import type { Level, LevelChange } from '@aic/plugin-sdk';

export type Trend = 'rising' | 'falling' | 'steady';

export interface Gauge {
  /** Of the machine, or of the container's limit where that is nearer. */
  percent: number;
  level: Level;
  /** The latest percentages, oldest first, ending with `percent`. */
  history: number[];
  trend: Trend;
}

export interface Exhaustion {
  secs: number;
  /** A disk that is already critical counts down to full. */
  until: 'crit' | 'full';
}

export interface DiskGauge extends Gauge {
  mount: string;
  freeBytes: number;
  /** Only while it fills steadily, and within the hour. */
  exhaustion?: Exhaustion;
}

export interface MonitorStatus {
  cpu: Gauge;
  memory: Gauge;
  /** The disk that most needs watching, else that of the working folder. */
  disk?: DiskGauge;
  /** Over the last minute. */
  load: number;
  /** Mounts that have stopped answering. */
  deadMounts: string[];
}

/** What the sampling process sends after each sample. */
export interface MonitorReport {
  status: MonitorStatus;
  changes: LevelChange[];
}

/** What the sampling process is told. */
export interface MonitorSettings {
  cwd: string;
  intervalMs: number;
  /** `[diagnose.thresholds]` */
  thresholds: Partial<Record<string, number>>;
}
