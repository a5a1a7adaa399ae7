import { AicError, type HostName } from '@aic/plugin-sdk';
import type { Client } from '../backends/client.ts';
import { someOf } from '../wording.ts';
import { measure } from './measures.ts';

const NAMING_LABELS = ['nodename', 'host', 'hostname', 'node'];
const EXPORTER = '{__name__=~"node_uname_info|node_load1|node_memory_MemTotal_bytes|node_filesystem_size_bytes"}';
const LIVE = `group by (job, instance) (${EXPORTER})`;

/** A target that is down has no metrics to show that it is a node exporter, so its past or its job must. */
const DOWN = [
  'up == 0 and on (job, instance) last_over_time(node_uname_info[6h])',
  `up == 0 and on (job) (${LIVE} unless on (job) (up == 1 unless on (job, instance) ${LIVE}))`,
  'up{job=~"nodes?|(.*[-_/])?node[-_]?exporters?"} == 0',
].join(' or ');

export interface Target {
  client: Client;
  instance: string;
  /** Other labels that name its host. */
  aliases: string[];
  up: boolean;
}

/** Every node exporter that a Prometheus knows. */
export async function listTargets(client: Client): Promise<{ targets: Target[]; warnings: string[] }> {
  const { hosts, warnings } = await measure(
    client,
    {
      seen: `group by (instance, ${NAMING_LABELS.join(', ')}) (${EXPORTER})`,
      down: `(${DOWN}) unless on (instance) (up == 1 and on (job, instance) ${LIVE})`,
      // A host that is down is still asked for by its name.
      once: 'last_over_time(node_uname_info[6h]) and on (instance) up == 0',
    },
    NAMING_LABELS,
  );
  const targets = [...hosts]
    .filter(([, rows]) => rows.some(({ values }) => 'seen' in values || 'down' in values))
    .map(([instance, rows]) => ({
      client,
      instance,
      aliases: rows.flatMap(({ labels }) => Object.values(labels)),
      up: !rows.some(({ values }) => 'down' in values),
    }));
  return { targets: targets.sort((a, b) => a.instance.localeCompare(b.instance, 'en', { numeric: true })), warnings };
}

/** The target that a name fits best. It is an error if it fits several equally, since a guess could blame the wrong host. */
export function findTarget(targets: readonly Target[], name: HostName): Target | undefined {
  const scoreOf = ({ instance, aliases }: Target): number => {
    // The short name of web-1.eu must not let it pass for web-1.us.
    const telling = aliases.filter((alias) => !instance.toLowerCase().startsWith(`${alias.toLowerCase()}.`));
    // An alias counts for a little less than the instance itself.
    return Math.max(name.likeness(instance), ...telling.map((alias) => Math.min(2, name.likeness(alias)) - 0.5));
  };
  const scores = targets.map(scoreOf);
  const best = scores.reduce((highest, score) => Math.max(highest, score), 0);
  const fitting = targets.filter((_, index) => best > 0 && scores[index] === best);
  if (fitting.length <= 1) return fitting[0];
  const names = fitting.map(({ instance, client }) => `${instance} in ${client.backend.name}`);
  throw new AicError('observability.ambiguous-host', `That name fits ${someOf(names, 6)}.`, {
    hint: 'Give its instance label whole.',
    exitCode: 2,
  });
}
