import { parseTime } from '@aic/engine/config/durations';
import { readUsage } from '@aic/engine/llm/usage/ledger';
import { formatUsd, totalsOf, usageRows, type UsageRow, type UsageTotals } from '@aic/engine/llm/usage/totals';
import { Flags } from '@oclif/core';
import { CoreCommand } from '../core-command.ts';
import { formatTable } from '../ui/table.ts';

interface Report {
  schema_version: 1;
  since: string;
  rows: UsageRow[];
  total: UsageTotals;
}

export class Usage extends CoreCommand<Report> {
  static override summary = 'Show tokens and cost by day, provider and feature.';
  static override examples = ['<%= config.bin %> usage --since 7d'];
  static override flags = {
    since: Flags.string({
      description: 'Count from this time: RFC 3339, HH:MM or a duration ago.',
      helpValue: 'TIME',
      default: '30d',
    }),
  };

  protected async execute(): Promise<Report> {
    const { flags } = await this.parse(Usage);
    const since = new Date(Math.max(0, parseTime(flags.since).getTime() || 0));
    const entries = readUsage(this.engine, since);
    return { schema_version: 1, since: since.toISOString(), rows: usageRows(entries), total: totalsOf(entries) };
  }

  protected render({ since, rows, total }: Report): void {
    if (rows.length === 0) {
      this.print(`No model was asked since ${since.slice(0, 19)}Z.`);
      return;
    }
    this.print(
      ...formatTable([
        ['DAY', 'PROVIDER', 'FEATURE', 'REQUESTS', 'TOKENS IN', 'TOKENS OUT', 'COST'],
        ...rows.map((row) => [row.day, row.provider, row.feature, ...figures(row)]),
        ['total', '', '', ...figures(total)],
      ]),
    );
    const notes = [
      ...(total.estimated ? ['~ Partly estimated: the provider reported no counts.'] : []),
      ...(total.unpriced_requests > 0
        ? ["? No price is known. Set the provider's input_price_per_million and output_price_per_million."]
        : []),
    ];
    if (notes.length > 0) this.print('', ...notes);
  }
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
