import { wordsOf } from '@aic/plugin-sdk/terminal/words';
import { LOG_TYPES } from '../backends/backend.ts';
import { logsFlags } from '../queries/flags.ts';
import { QueryCommand, type Outcome } from '../queries/query-command.ts';

export class Logs extends QueryCommand {
  static override summary = 'Query Loki, Elasticsearch or OpenSearch.';
  static override description =
    'It gives the newest lines that match: from Loki, of the last hour unless --since is given.';
  static override usage = 'logs QUERY';
  static override examples = [
    `<%= config.bin %> logs '{app="api"} |= "error"' --since 30m`,
    "<%= config.bin %> logs -b es --index 'logs-*' level:error --patterns --limit 2000",
    '<%= config.bin %> logs --discover',
  ];
  static override strict = false;
  static override flags = logsFlags;

  protected async execute(): Promise<Outcome> {
    const parsed = await this.parse(Logs);
    return this.ask(LOG_TYPES, { ...parsed.flags, query: wordsOf(parsed).join(' ') });
  }
}
