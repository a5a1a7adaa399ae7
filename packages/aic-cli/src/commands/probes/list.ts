import { listProbes } from '@aic/engine/diagnostics/collect/catalog';
import { CoreCommand } from '../../core-command.ts';
import { formatTable } from '@aic/plugin-sdk/terminal/table';

interface Catalog {
  schema_version: 1;
  probes: { id: string; topics: readonly string[]; plugin: string | null; summary: string; deep: boolean }[];
}

export class ProbesList extends CoreCommand<Catalog> {
  static override summary = "List the probes, plugins' included.";

  protected async execute(): Promise<Catalog> {
    await this.parse(ProbesList);
    const probes = (await listProbes(this.engine)).map(
      ({ plugin, definition: { id, topics, summary, deep = false } }) => ({
        id,
        topics,
        plugin,
        summary,
        deep,
      }),
    );
    return { schema_version: 1, probes };
  }

  protected render({ probes }: Catalog): void {
    this.print(
      ...formatTable([
        ['ID', 'TOPICS', 'LOOKS AT'],
        ...probes.map(({ id, topics, plugin, summary, deep }) => [
          `${id}${deep ? ' *' : ''}`,
          topics.join(','),
          `${summary}${plugin ? ` (${plugin})` : ''}`,
        ]),
      ]),
      '',
      '* Runs only for a symptom about one of its topics, or with aic probes run.',
    );
  }
}
