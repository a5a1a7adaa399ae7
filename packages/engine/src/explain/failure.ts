import { randomBytes } from 'node:crypto';
import type { CommandRecord } from '@aic/plugin-sdk';
import type { Digest } from '../digest/digest.ts';
import { digestLines } from '../digest/digester.ts';

/** A command and what it printed, not yet redacted. It may have succeeded, when the user has a question about it. */
export interface Failure {
  record: CommandRecord;
  digest: Digest;
}

/** Where the exit code was only guessed from the output, a 0 proves nothing. */
export function succeeded({ exit_code, capture_quality }: CommandRecord): boolean {
  return exit_code === 0 && capture_quality !== 'Unknown';
}

/** For output that aic read itself, from a child, a pipe or a file. */
export function capturedFailure(
  digest: Digest,
  facts: Pick<CommandRecord, 'command' | 'exit_code' | 'cwd' | 'duration_ms'>,
): Failure {
  const record: CommandRecord = {
    id: randomBytes(8).toString('hex'),
    ...facts,
    output_lines: digest.lines.map(({ text }) => text),
    ...(digest.truncated && { output_line_numbers: digest.lines.map(({ line }) => line) }),
    timestamp: new Date().toISOString(),
    capture_mode: 'ExplicitCapture',
    capture_quality: digest.binary ? 'BinaryOmitted' : digest.truncated ? 'TruncatedOutput' : 'FullOutput',
  };
  return { record, digest };
}

export function recordedFailure(record: CommandRecord): Failure {
  const lines = record.output_lines.map((text, index) => ({
    line: record.output_line_numbers?.[index] ?? index + 1,
    text,
  }));
  return { record, digest: { ...digestLines(lines), binary: record.capture_quality === 'BinaryOmitted' } };
}
