import { AicError, type Host } from '@aic/plugin-sdk';
import { clip } from '../wording.ts';
import type { Backend } from './backend.ts';

const LONGEST_REASON = 600;

interface SearchError {
  reason?: unknown;
  root_cause?: SearchError[];
}

/** A failed request, with the server's own reason. `body` is its JSON, or else its text. */
export function refusal(host: Host, backend: Backend, status: number, body: unknown): AicError {
  const reason = clip(host.forTerminal(reasonIn(body)).replace(/\s+/g, ' ').trim(), LONGEST_REASON);
  return new AicError('observability.refused', `${backend.name} answered ${status}${reason ? `: ${reason}` : '.'}`, {
    hint: hintFor(backend, status, reason),
  });
}

function reasonIn(body: unknown): string {
  if (typeof body === 'string') return body.trimStart().startsWith('<') ? titleOf(body) : body;
  const { error, message } = body as { error?: SearchError | string | null; message?: unknown };
  const reasons = typeof error === 'string' ? [error] : [error?.root_cause?.[0]?.reason, error?.reason, message];
  return reasons.find((reason) => typeof reason === 'string') ?? JSON.stringify(body);
}

/** A proxy's error page. */
function titleOf(page: string): string {
  return /<title>([^<]{1,200})/i.exec(page)?.[1] ?? '';
}

function hintFor({ name, backend_type }: Backend, status: number, reason: string): string {
  const table = `[observability.backends.${name}]`;
  if (reason.includes('no org id')) return `Set tenant in ${table}.`;
  if (reason.includes('no such index')) return 'Discovery lists the indices: aic logs --discover';
  if (status === 401 || status === 403) return `Check auth, username and password, or api_key in ${table}.`;
  if (status === 404 || status === 405) return `Check url in ${table}. It ends before the API's own path.`;
  if (status === 429 || status >= 500) return 'Ask for less, or try again later.';
  if (backend_type === 'Loki') return 'Check the query. It starts with a selector, such as {app="api"} |= "error".';
  if (backend_type === 'Elasticsearch')
    return 'Check the query. Put a path, or other text with / : [ or (, in double quotes.';
  return 'Check the query and its range.';
}
