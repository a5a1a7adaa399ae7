import type { OutputLine } from '@aic/plugin-sdk';

/** A place in a source file, with the path as the output spelled it. */
export interface Citation {
  file: string;
  line: number;
}

/** What is worth knowing about an output of any length. Nothing in it is redacted yet. */
export interface Digest {
  /** Not UTF-8 text: binary data, or text in UTF-16. There are then no lines and no cause. */
  binary: boolean;
  totalLines: number;
  totalBytes: number;
  /** Whether `lines` leaves any line out. */
  truncated: boolean;
  /** Everything if the output is short, else its head, its tail and windows around its errors. */
  lines: OutputLine[];
  /** At most five, the most telling first. Empty if nothing looks like an error. */
  evidence: OutputLine[];
  /** One or two sentences made of the output's own words. */
  cause: string | undefined;
  /** Where there is no cause because the output ends well: the plainest error before that. */
  outlived?: Pick<Digest, 'cause' | 'evidence'>;
  /** The places that the error cites, the user's own code first. */
  citations: Citation[];
}
