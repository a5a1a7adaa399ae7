import { wordsOf } from '@aic/plugin-sdk/terminal/words';
import { metricsFlags } from '../queries/flags.ts';
import { QueryCommand, type Outcome } from '../queries/query-command.ts';

export class Metrics extends QueryCommand {
  static override summary = 'Query Prometheus or VictoriaMetrics.';
  static override description = 'It gives the values now or, with --since, their history.';
  static override usage = 'metrics QUERY';
  static override examples = [
    '<%= config.bin %> metrics up',
    "<%= config.bin %> metrics 'sum by (code) (rate(http_requests_total[5m]))' --since 2h",
    '<%= config.bin %> metrics --discover http',
  ];
  static override strict = false;
  static override flags = metricsFlags;

  protected async execute(): Promise<Outcome> {
    const parsed = await this.parse(Metrics);
    return this.ask(['Prometheus'], { ...parsed.flags, query: wordsOf(parsed).join(' ') });
  }
}
