import type { Context } from '@aic/engine/config/context';
import { parseTime } from '@aic/engine/config/durations';
import { readUsage } from '@aic/engine/llm/usage/ledger';
import { formatUsd, totalsOf, usageRows, type UsageRow, type UsageTotals } from '@aic/engine/llm/usage/totals';
import { formatTable } from '@aic/plugin-sdk/terminal/table';

export interface UsageReport {
  schema_version: 1;
  since: string;
  rows: UsageRow[];
  total: UsageTotals;
}

export function usageReport(context: Context, time: string): UsageReport {
  const since = new Date(Math.max(0, parseTime(time).getTime() || 0));
  const entries = readUsage(context, since);
  return { schema_version: 1, since: since.toISOString(), rows: usageRows(entries), total: totalsOf(entries) };
}

export function renderUsage({ since, rows, total }: UsageReport): string[] {
  if (rows.length === 0) return [`No model was asked since ${since.slice(0, 19)}Z.`];
  const table = formatTable([
    ['DAY', 'PROVIDER', 'FEATURE', 'REQUESTS', 'TOKENS IN', 'TOKENS OUT', 'COST'],
    ...rows.map((row) => [row.day, row.provider, row.feature, ...figures(row)]),
    ['total', '', '', ...figures(total)],
  ]);
  const notes = [
    ...(total.estimated ? ['~ Partly estimated: the provider reported no counts.'] : []),
    ...(total.unpriced_requests > 0
      ? ["? No price is known. Set the provider's input_price_per_million and output_price_per_million."]
      : []),
  ];
  return notes.length > 0 ? [...table, '', ...notes] : table;
}

function figures({
  requests,
  input_tokens,
  output_tokens,
  estimated,
  cost_usd,
  unpriced_requests,
}: UsageTotals): string[] {
  const mark = estimated ? '~' : '';
  const cost = cost_usd === null ? '?' : `${mark}${formatUsd(cost_usd)}${unpriced_requests > 0 ? ' + ?' : ''}`;
  return [String(requests), `${mark}${input_tokens}`, `${mark}${output_tokens}`, cost];
}
