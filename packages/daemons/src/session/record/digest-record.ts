import type { Digest } from '@aic/engine/digest/digest';
import type { CommandRecord } from '@aic/plugin-sdk';

/** The fields of a record that hold its output. */
export function outputFields({
  lines,
  binary,
  truncated,
}: Digest): Pick<CommandRecord, 'output_lines' | 'output_line_numbers' | 'capture_quality'> {
  const output_lines = lines.map(({ text }) => text);
  if (binary) return { output_lines, capture_quality: 'BinaryOmitted' };
  if (!truncated) return { output_lines, capture_quality: 'FullOutput' };
  return { output_lines, output_line_numbers: lines.map(({ line }) => line), capture_quality: 'TruncatedOutput' };
}

/** With no hook there is no exit code, so it is guessed from the output. The quality `Unknown` says so. */
export function guessedFields(digest: Digest): ReturnType<typeof outputFields> & { exit_code: number } {
  return { ...outputFields(digest), capture_quality: 'Unknown', exit_code: digest.evidence.length > 0 ? 1 : 0 };
}
