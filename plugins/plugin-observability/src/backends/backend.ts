import { AicError, type Host } from '@aic/plugin-sdk';

export type BackendType = 'Prometheus' | 'Loki' | 'Elasticsearch';

/** The part of `[observability.backends.NAME]` that this plugin reads. The address and the credentials stay with aic. */
export interface BackendSettings {
  backend_type?: BackendType;
  index?: string;
  time_field?: string;
}

export interface Backend extends BackendSettings {
  name: string;
}

export const LOG_TYPES = ['Loki', 'Elasticsearch'] as const;

export function allBackends(host: Host): Backend[] {
  const tables = (host.config('observability.backends') ?? {}) as Record<string, BackendSettings>;
  return Object.entries(tables).map(([name, { backend_type, index, time_field }]) => ({
    name,
    backend_type,
    index,
    time_field,
  }));
}

export function backendsOf(host: Host, types: readonly BackendType[]): Backend[] {
  return allBackends(host).filter(({ backend_type }) => backend_type !== undefined && types.includes(backend_type));
}

/** The backend of that name, or the only one of a fitting type. */
export function chooseBackend(host: Host, types: readonly BackendType[], name: string | undefined): Backend {
  const fitting = backendsOf(host, types);
  const matching = fitting.filter((backend) => name === undefined || backend.name === name);
  if (matching[0] && matching.length === 1) return matching[0];

  const kind = types.join(' or ');
  const hint =
    fitting.length > 0
      ? `Name one of these, with -b on a command line: ${fitting.map((backend) => backend.name).join(', ')}.`
      : `Add [observability.backends.NAME] to the config, with backend_type = "${types[0] ?? ''}" and a url.`;
  const refuse = (message: string): AicError =>
    new AicError('observability.backend', host.forTerminal(message), { hint, exitCode: 2 });
  if (name === undefined) throw refuse(`${fitting.length > 0 ? 'More than one' : 'No'} ${kind} backend is configured.`);
  const other = allBackends(host).find((backend) => backend.name === name);
  if (!other) throw refuse(`No backend is named "${name}".`);
  throw refuse(
    `Backend "${name}" ${other.backend_type ? `is ${other.backend_type}, not ${kind}` : 'has no backend_type'}.`,
  );
}
