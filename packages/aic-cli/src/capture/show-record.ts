import { stripEscapes } from '@aic/plugin-sdk/terminal/escapes';
import type { CaptureQuality, CommandRecord } from '@aic/plugin-sdk';
import type { Style } from '@aic/plugin-sdk/terminal/style';
import { formatTable } from '@aic/plugin-sdk/terminal/table';

const CAVEATS: Partial<Record<CaptureQuality, string>> = {
  MetadataOnly: 'Its output was not captured. `aic capture-last` runs it again to get it.',
  BinaryOmitted: 'Its output was binary, and was not kept.',
  Unknown: 'No hook told its exit code, so that is a guess from its output.',
};

export function recordLines(record: CommandRecord, { bold, dim }: Style): string[] {
  const facts = [`exit ${exitOf(record)}`, durationOf(record), timeOf(record), record.cwd, `record ${record.id}`];
  const numbers = record.output_line_numbers;
  const output = record.output_lines.flatMap((text, index) => {
    const gap = (numbers?.[index] ?? 0) - (numbers?.[index - 1] ?? 0) - 1;
    return [...(gap > 0 ? [dim(`… ${gap} ${gap === 1 ? 'line' : 'lines'} left out`)] : []), stripEscapes(text)];
  });
  const caveat = CAVEATS[record.capture_quality];
  return [
    bold(`$ ${stripEscapes(record.command ?? '(not known)')}`),
    dim(stripEscapes(facts.filter(Boolean).join(' · '))),
    ...output,
    ...(caveat ? [dim(caveat)] : []),
  ];
}

export function historyLines(records: readonly CommandRecord[]): string[] {
  return formatTable([
    ['RECORD', 'TIME', 'EXIT', 'TOOK', 'COMMAND'],
    ...records.map((record) => [
      record.id.slice(0, 8),
      timeOf(record),
      exitOf(record),
      durationOf(record),
      record.command ?? '',
    ]),
  ]);
}

function exitOf({ exit_code, capture_quality }: CommandRecord): string {
  return `${exit_code}${capture_quality === 'Unknown' ? '?' : ''}`;
}

function timeOf({ timestamp }: CommandRecord): string {
  return new Date(timestamp).toTimeString().slice(0, 8);
}

function durationOf({ duration_ms: ms }: CommandRecord): string {
  if (typeof ms !== 'number') return '';
  if (ms < 1000) return `${ms} ms`;
  return ms < 120_000 ? `${(ms / 1000).toFixed(1)} s` : `${Math.round(ms / 60_000)} min`;
}
