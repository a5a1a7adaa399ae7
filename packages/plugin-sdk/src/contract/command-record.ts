export type CaptureMode = 'Pty' | 'Hook' | 'ExplicitCapture';

export type CaptureQuality =
  'FullOutput' | 'MetadataOnly' | 'RedactedOutput' | 'BinaryOmitted' | 'TruncatedOutput' | 'Unknown';

/** One command that was run, as it appears on the sockets and in `--json`. */
export interface CommandRecord {
  /** 16 hex digits. */
  id: string;
  /** The line as typed; null for output that came with no command. */
  command: string | null;
  exit_code: number;
  /** Without escapes. Of a long output, only the parts that were kept. */
  output_lines: string[];
  /** Where lines were left out: for each of `output_lines`, its number in the whole output, from 1. */
  output_line_numbers?: number[];
  timestamp: string;
  capture_mode: CaptureMode;
  capture_quality: CaptureQuality;
  cwd: string | null;
  duration_ms: number | null;
}

/** A line of output, numbered from 1. */
export interface OutputLine {
  line: number;
  text: string;
}
