import { AicError, type Host, type HttpRequest } from '@aic/plugin-sdk';
import type { Static, TSchema } from '@sinclair/typebox';
import { Check } from '@sinclair/typebox/value';
import type { Backend } from './backend.ts';
import { refusal } from './refusal.ts';

/** Servers and proxies refuse a request line of more than 4 or 8 kB. */
const LONGEST_QUERY_STRING = 3500;

/** One backend's JSON API. */
export class Client {
  constructor(
    readonly host: Host,
    readonly backend: Backend,
    private readonly limits: Pick<HttpRequest, 'signal' | 'maxBytes' | 'timeoutSecs'>,
  ) {}

  /** A GET, unless the parameters are too long for one. */
  get<Shape extends TSchema>(
    shape: Shape,
    path: string,
    parameters: Record<string, string | undefined> = {},
  ): Promise<Static<Shape>> {
    const query = new URLSearchParams();
    for (const [name, value] of Object.entries(parameters)) if (value !== undefined) query.set(name, value);
    const body = query.toString();
    if (body.length <= LONGEST_QUERY_STRING) return this.#call(shape, { path, query });
    const headers = { 'content-type': 'application/x-www-form-urlencoded' };
    return this.#call(shape, { method: 'POST', path, headers, body });
  }

  post<Shape extends TSchema>(shape: Shape, path: string, document: unknown): Promise<Static<Shape>> {
    const headers = { 'content-type': 'application/json' };
    return this.#call(shape, { method: 'POST', path, headers, body: JSON.stringify(document) });
  }

  async #call<Shape extends TSchema>(shape: Shape, request: HttpRequest): Promise<Static<Shape>> {
    const { host, backend } = this;
    const response = await host.http(['observability', 'backends', backend.name], { ...request, ...this.limits });
    const text = await response.text();
    // VictoriaMetrics and proxies may label JSON as something else, so the body decides.
    const document = parseJson(text);
    const saysError = (document as { status?: unknown } | null | undefined)?.status === 'error';
    if (!response.ok || saysError) throw refusal(host, backend, response.status, document ?? text);
    if (Check(shape, document)) return document;
    const what = text.trimStart().startsWith('<') ? 'a web page' : 'something else';
    throw new AicError(
      'observability.bad-answer',
      `${backend.name} answered with ${what}, not as ${backend.backend_type ?? ''} does.`,
      {
        hint: `Check backend_type and url in [observability.backends.${backend.name}]. The url ends before the API's own path.`,
      },
    );
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
