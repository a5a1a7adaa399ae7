import type { ProcessRef } from './processes.ts';

export interface OomKill extends ProcessRef {
  secs_ago: number;
  rss_bytes: number;
  /** The control group whose limit was reached; absent when the whole machine ran out. */
  cgroup?: string;
}

export interface KernelError {
  kind: 'storage' | 'hardware' | 'lockup' | 'hung-task' | 'bug' | 'network' | 'crash';
  /** The device or program that it names. */
  subject?: string;
  /** The latest of its lines. */
  text: string;
  count: number;
  secs_ago: number;
}

/** Only events from the period asked about. */
export interface KernelLogFacts {
  oom_kills: OomKill[];
  errors: KernelError[];
}

export interface LogPattern {
  /** A file, a unit or a program. */
  source: string;
  pattern: string;
  example: string;
  count: number;
}

export interface LogFacts {
  /** Of the errors in the period asked about, the most frequent first. */
  patterns: LogPattern[];
}
