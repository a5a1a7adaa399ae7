import type { Host } from '@aic/plugin-sdk';
import { presentableLabels } from '../labels.ts';
import { foldLines } from '../logs/patterns.ts';
import { notableSeries, notableValues } from '../series/notable.ts';
import type { Summary } from '../series/summary.ts';
import { exact } from '../wording.ts';
import type { Answer, LogAnswer, Point, Series, SeriesAnswer } from './answer.ts';

/** An answer for `--json`, with no escape or secret. */
export function documentOf(host: Host, answer: Answer, limit = Infinity): Record<string, unknown> {
  const clean = (text: string): string => host.forTerminal(text);
  const { kind, backend, query, range, partial, notes } = answer;
  const head = {
    schema_version: 1,
    kind,
    backend,
    query: clean(query),
    from: timeOf(range?.from),
    to: timeOf(range?.to),
    partial: partial.length > 0,
    warnings: [...partial, ...notes].map(clean),
  };
  if (answer.kind === 'series') return { ...head, ...seriesPart(host, answer, limit) };
  if (answer.kind === 'logs') return { ...head, ...logPart(host, answer) };
  const names = answer.names
    .slice(0, limit)
    .map(({ name, details }) => ({ name: clean(name), details: details.map(clean) }));
  return { ...head, total: answer.names.length, truncated: answer.names.length > limit, names };
}

function seriesPart(host: Host, answer: SeriesAnswer, limit: number): object {
  const chosen: (Series & { summary?: Summary })[] = (answer.instant ? notableValues : notableSeries)(answer, limit);
  return {
    step_secs: answer.stepSecs ?? null,
    total: answer.series.length,
    truncated: answer.series.length > limit,
    series: chosen.map(({ labels, points, summary }) => ({
      labels: presentableLabels(host, labels),
      points: points.map(pointOf),
      summary: summary ? summaryOf(summary) : null,
    })),
  };
}

function summaryOf({ min, max, mean, trend, steps }: Summary): object {
  return {
    min: pointOf(min),
    max: pointOf(max),
    mean,
    trend,
    steps: steps.map((step) => ({ ...step, at: timeOf(step.at) })),
  };
}

function logPart(host: Host, { lines, total, truncated }: LogAnswer): object {
  return {
    total: total ?? (truncated ? null : lines.length),
    truncated,
    lines: lines.map(({ at, text, labels }) => ({
      at: timeOf(at),
      text: host.forTerminal(text),
      labels: presentableLabels(host, labels),
    })),
    patterns: foldLines(host, lines).map(({ pattern, lines: alike }) => ({ pattern, count: alike.length })),
  };
}

/** JSON has no number for NaN or an infinity. */
function pointOf({ at, value }: Point): object {
  return { at: timeOf(at), value: Number.isFinite(value) ? value : exact(value) };
}

function timeOf(milliseconds: number | undefined): string | null {
  return milliseconds === undefined ? null : new Date(milliseconds).toISOString();
}
