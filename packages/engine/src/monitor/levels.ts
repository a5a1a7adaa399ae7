import type { Level } from '@aic/plugin-sdk';

export const LEVELS: readonly Level[] = ['normal', 'warn', 'crit'];

/** A level is left only this many points below the percentage at which it is entered. */
const BAND = 3;
const RECOVERY_SAMPLES = 3;
const COOLDOWN_SECS = 120;

export interface Threshold {
  percent: number;
  /** How many samples running must reach it. */
  samples: number;
}

export type Thresholds = Record<'warn' | 'crit', Threshold>;

export interface Transition {
  from: Level;
  to: Level;
}

/** Whether a resource is above one threshold, with hysteresis in both value and time. */
class Latch {
  isSet = false;
  #contrary = 0;

  constructor(private readonly threshold: Threshold) {}

  add(percent: number): void {
    const { percent: entry, samples } = this.threshold;
    const disagrees = this.isSet ? percent < entry - Math.min(BAND, entry / 10) : percent >= entry;
    this.#contrary = disagrees ? this.#contrary + 1 : 0;
    if (this.#contrary < (this.isSet ? RECOVERY_SAMPLES : samples)) return;
    this.isSet = !this.isSet;
    this.#contrary = 0;
  }
}

/** One resource's level, and the changes of it that are worth telling. */
export class LevelTracker {
  readonly #warn: Latch;
  readonly #crit: Latch;
  readonly #quietUntil: Record<Level, number> = { normal: -Infinity, warn: -Infinity, crit: -Infinity };
  #told: Level = 'normal';

  constructor(readonly thresholds: Thresholds) {
    this.#warn = new Latch(thresholds.warn);
    this.#crit = new Latch(thresholds.crit);
  }

  get level(): Level {
    if (this.#crit.isSet) return 'crit';
    return this.#warn.isSet ? 'warn' : 'normal';
  }

  /** A return to a level that was told lately waits for the cooldown's end, and is told then if it still holds. */
  add(percent: number, nowSecs: number): Transition | undefined {
    this.#warn.add(percent);
    this.#crit.add(percent);
    const transition = { from: this.#told, to: this.level };
    if (transition.from === transition.to) return undefined;
    if (isWorsening(transition)) {
      if (nowSecs < this.#quietUntil[transition.to]) return undefined;
      this.#quietUntil.warn = this.#quietUntil[transition.to] = nowSecs + COOLDOWN_SECS;
    }
    this.#told = transition.to;
    return transition;
  }

  /** For a resource that no longer exists. */
  end(): Transition | undefined {
    return this.#told === 'normal' ? undefined : { from: this.#told, to: 'normal' };
  }
}

export function isWorsening({ from, to }: Transition): boolean {
  return LEVELS.indexOf(to) > LEVELS.indexOf(from);
}
