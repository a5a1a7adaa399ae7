import type { ProbeResult } from '@aic/engine/diagnostics/collect/probe-result';

const AGE = /\d+ (?:s|min|h|days) ago/g;
const FIGURE = /\b\d[\d.]*(?: [kMGTP]?B)?/g;

/**
 * A probe's lines that are new (+), have other figures (~) or are gone (-). Comparing facts leaves out small moves as
 * noise, and here those are what the user is looking for. An age that has only grown is no change.
 */
export function changedLines(before: readonly ProbeResult[], now: readonly ProbeResult[]): string[] {
  const [old, fresh] = [linesOf(before), linesOf(now)];
  const has = (lines: string[], line: string, varying: RegExp): boolean =>
    lines.some((each) => each.replace(varying, '') === line.replace(varying, ''));
  return [
    ...fresh.filter((line) => !has(old, line, AGE)).map((line) => `  ${has(old, line, FIGURE) ? '~' : '+'} ${line}`),
    ...old.filter((line) => !has(fresh, line, FIGURE)).map((line) => `  - ${line}`),
  ];
}

function linesOf(results: readonly ProbeResult[]): string[] {
  return results.flatMap(({ id, status, lines }) =>
    (status === 'ok' ? lines : [status]).map((line) => `${id}: ${line}`),
  );
}
