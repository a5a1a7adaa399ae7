import type { ContributionHook, SlashCommand } from '@aic/plugin-sdk';
import { backendsOf, LOG_TYPES, type BackendType } from '../backends/backend.ts';

const FLAGS = ['-b', '--since', '--until', '--step', '--limit', '--discover', '--keep', '--incident'];

export const slashCommands: ContributionHook<'slashCommands'> = () => [
  queryCommand('metrics', ['Prometheus'], 'Query Prometheus.', FLAGS),
  queryCommand('logs', LOG_TYPES, 'Query Loki or Elasticsearch.', [...FLAGS, '--index', '--patterns']),
];

function queryCommand(
  name: 'metrics' | 'logs',
  types: readonly BackendType[],
  summary: string,
  flags: readonly string[],
): SlashCommand {
  return {
    name,
    usage: '[-b BACKEND] [--since T] [--keep] QUERY',
    summary,
    complete(words, host) {
      const last = words.at(-1);
      if (last === '-b' || last === '--backend') return backendsOf(host, types).map((backend) => backend.name);
      return flags.filter((flag) => !words.includes(flag));
    },
    run: async (line, context) => (await import('../queries/run-slash.ts')).runSlash(name, types, line, context),
  };
}
