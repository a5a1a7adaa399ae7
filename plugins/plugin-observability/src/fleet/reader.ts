import type { Row } from './measures.ts';

/** Writes PromQL for the hosts that are wanted. */
export interface Scope {
  /** A metric's selector, with any further matchers. */
  of: (metric: string, ...matchers: string[]) => string;
  /** A counter's rate between its last two samples, as a probe on the host would measure it. */
  rate: (metric: string, ...matchers: string[]) => string;
  /** How far back events are news, as a duration. */
  since: string;
}

/** Stands in for one probe: what to ask about every host, and how one host's answers become facts. */
export interface Reader<Name extends string = string> {
  id: string;
  /** The labels that tell one host's rows apart. */
  by?: readonly string[];
  expressions(scope: Scope): Record<Name, string>;
  /** Undefined if the host lacks the metrics. */
  read(rows: [Row<Name>, ...Row<Name>[]]): { facts: unknown; lines?: string[] } | undefined;
}

const LONGEST_LOOK_BACK_SECS = 7 * 86_400;

/** For one instance, or for all. */
export function scopeOf(instance: string | undefined, sinceSecs: number): Scope {
  // A JSON string is a PromQL string.
  const own = instance === undefined ? [] : [`instance=${JSON.stringify(instance)}`];
  const of: Scope['of'] = (metric, ...matchers) => `${metric}{${[...own, ...matchers].join(',')}}`;
  return {
    of,
    rate: (metric, ...matchers) => `irate(${of(metric, ...matchers)}[5m])`,
    since: `${Math.max(1, Math.min(LONGEST_LOOK_BACK_SECS, Math.round(sinceSecs)))}s`,
  };
}

/** Has the names of the values inferred from the expressions. */
export function reader<Name extends string>(definition: Reader<Name>): Reader {
  return definition;
}

export function percentage(share = 0): number {
  return Math.max(0, Math.min(100, 100 * share));
}
