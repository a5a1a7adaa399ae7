import type { Evidence, Hypothesis } from '../store/records.ts';
import type { Moment, Timeline } from '../timeline/read-timeline.ts';

/** All that a report is made from. */
export interface Case extends Timeline {
  hypotheses: Hypothesis[];
}

/** One statement, in plain text, and the ids of the evidence for it. */
export interface Claim {
  label?: string;
  text: string;
  cites: string[];
}

export interface Section {
  heading: string;
  /** Run together as a paragraph. */
  prose?: Claim[];
  list?: Claim[];
}

/** A report before it is given a format. Nothing in it is escaped. */
export interface PostMortem {
  title: string;
  /** The id, the status and the like. */
  particulars: string[];
  sections: Section[];
  timeline: Moment[];
  appendix: Evidence[];
}

export function idsOf(...evidence: (Evidence | undefined)[]): string[] {
  return evidence.flatMap((item) => item?.id ?? []);
}
