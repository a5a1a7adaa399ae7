import { Flags } from '@oclif/core';
import { CoreCommand } from '../core-command.ts';
import { renderUsage, usageReport, type UsageReport } from '../ui/usage-report.ts';

export class Usage extends CoreCommand<UsageReport> {
  static override summary = 'Show tokens and cost by day, provider and feature.';
  static override examples = ['<%= config.bin %> usage --since 7d'];
  static override flags = {
    since: Flags.string({
      description: 'Count from this time: RFC 3339, HH:MM or a duration ago.',
      helpValue: 'TIME',
      default: '30d',
    }),
  };

  protected async execute(): Promise<UsageReport> {
    const { flags } = await this.parse(Usage);
    return usageReport(this.engine, flags.since);
  }

  protected render(report: UsageReport): void {
    this.print(...renderUsage(report));
  }
}
