import type { Client } from '../backends/client.ts';
import type { Labels } from '../labels.ts';
import { queryResult, seriesIn, warningsIn } from '../prometheus/results.ts';
import { valueOf } from '../series/notable.ts';

const MEASURE = 'aic_measure';

/** One thing on one host, such as a mount or the host itself, with what was measured of it. */
export interface Row<Name extends string = string> {
  labels: Labels;
  values: Partial<Record<Name, number>>;
}

export interface Measured<Name extends string> {
  /** By the `instance` label. */
  hosts: Map<string, Row<Name>[]>;
  warnings: string[];
}

/**
 * Evaluates several expressions for every host in one query. Prometheus reduces each to one value for each host and
 * each set of the `by` labels, which also folds targets that are scraped twice.
 */
export async function measure<Name extends string>(
  client: Client,
  expressions: Record<Name, string>,
  by: readonly string[] = [],
): Promise<Measured<Name>> {
  const query = Object.entries<string>(expressions)
    .map(
      ([name, expression]) =>
        `label_replace(max by (${['instance', ...by].join(',')}) (${expression}), "${MEASURE}", "${name}", "", "")`,
    )
    .join(' or ');
  const result = await client.get(queryResult, '/api/v1/query', { query });

  const rows = new Map<string, Row<Name>>();
  const hosts = new Map<string, Row<Name>[]>();
  for (const series of seriesIn(result.data)) {
    const { [MEASURE]: name, instance, ...labels } = series.labels;
    const value = valueOf(series);
    if (name === undefined || instance === undefined || !Number.isFinite(value)) continue;
    const key = JSON.stringify([instance, ...by.map((label) => labels[label])]);
    const row: Row<Name> = rows.get(key) ?? { labels, values: {} };
    if (!rows.has(key)) hosts.set(instance, [...(hosts.get(instance) ?? []), row]);
    rows.set(key, row);
    row.values[name as Name] = value;
  }
  return { hosts, warnings: warningsIn(result) };
}
