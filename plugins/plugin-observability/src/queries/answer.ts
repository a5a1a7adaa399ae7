import type { Labels } from '../labels.ts';

/** In milliseconds since 1970. */
export interface Range {
  from: number;
  to: number;
}

export interface Point {
  at: number;
  value: number;
}

export interface Series {
  labels: Labels;
  /** Oldest first. */
  points: Point[];
}

export interface LogLine {
  /** Absent for a document that has no time. */
  at?: number;
  text: string;
  /** A stream's labels, or a document's other fields. */
  labels: Labels;
}

interface Answered {
  backend: string;
  query: string;
  range?: Range;
  /** Why the server's answer may lack data. */
  partial: string[];
  /** What else a reader should know. */
  notes: string[];
}

export interface SeriesAnswer extends Answered {
  kind: 'series';
  /** Each series has one value, and no history. */
  instant: boolean;
  stepSecs?: number;
  series: Series[];
}

export interface LogAnswer extends Answered {
  kind: 'logs';
  /** The newest that match, oldest first. */
  lines: LogLine[];
  /** More match than were fetched, or may. */
  truncated: boolean;
  /** How many match, where the server counts them all. */
  total?: number;
}

/** Names that a query can use, each perhaps with values or a type. */
export interface NamesAnswer extends Answered {
  kind: 'names';
  /** What they are, in the plural: `metrics`, `labels of up`. */
  of: string;
  names: { name: string; details: string[] }[];
}

/** What a backend said. Its text is raw, and may hold escapes and secrets. */
export type Answer = SeriesAnswer | LogAnswer | NamesAnswer;
