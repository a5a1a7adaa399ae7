import { text } from 'node:stream/consumers';
import { EnvHttpProxyAgent, request } from 'undici';
import type { Environment } from '../../config/paths.ts';
import { proxyOptions } from '../../effects/http/proxy.ts';
import { ProviderFailure } from '../failure.ts';
import type { HttpProvider } from '../provider/provider.ts';
import { networkFailure, responseFailure } from './response-failure.ts';

const MAX_RESPONSE_MIB = 16;
/** The first character of a comment, or of a `data`, `event`, `id` or `retry` line. */
const EVENT_OPENING = /[:deir]/;

export interface Route {
  provider: HttpProvider;
  env: Environment;
  headers: Record<string, string>;
}

/**
 * One HTTP request, made for an SDK. Only the SDK's body is sent: the address and the headers are the config's, so
 * nothing that the SDK finds in the environment or in a credentials file can leave. Redirects are not followed.
 */
export class Exchange {
  /** Whether the response is one JSON document. Servers label a stream and a document alike, so the body decides. */
  isDocument = false;
  readonly #controller = new AbortController();
  readonly #signal: AbortSignal;
  readonly #dispatcher: EnvHttpProxyAgent;
  readonly #silence: NodeJS.Timeout;

  constructor(
    private readonly route: Route,
    signal: AbortSignal | undefined,
  ) {
    const { url, connectTimeoutSecs, timeoutSecs } = route.provider;
    this.#signal = AbortSignal.any([this.#controller.signal, ...(signal ? [signal] : [])]);
    // A request's own signal takes effect only once it is connected.
    const connect = { timeout: Math.ceil(connectTimeoutSecs * 1000), signal: this.#signal };
    this.#dispatcher = new EnvHttpProxyAgent({
      ...proxyOptions(route.env, url),
      // Most proxies allow CONNECT only to port 443.
      proxyTunnel: false,
      connect,
      proxyTls: connect,
      // undici's own limits, of 300 s, are too short for a local model.
      headersTimeout: 0,
      bodyTimeout: 0,
    });
    this.#silence = setTimeout(() => this.#controller.abort(new ProviderFailure('timeout')), timeoutSecs * 1000);
  }

  /** Options under which an SDK leaves keys, retries, timeouts and logging alone. */
  get clientOptions(): {
    apiKey: string;
    baseURL: string;
    maxRetries: 0;
    timeout: number;
    logLevel: 'off';
    fetch: typeof fetch;
  } {
    return {
      apiKey: 'unused',
      baseURL: this.route.provider.url.origin,
      maxRetries: 0,
      timeout: 2 ** 31 - 1,
      logLevel: 'off',
      fetch: (_url, init) => this.#post(init?.body as string).catch((error: unknown) => this.#fail(error)),
    };
  }

  /** Restarts the timeout. Keep-alive lines are not progress: a gateway sends them for ever. */
  noteProgress(): void {
    this.#silence.refresh();
  }

  /** The real cause of an error, which the SDKs wrap or drop. */
  causeOf(error: unknown): unknown {
    return this.#signal.aborted ? this.#signal.reason : error;
  }

  close(): void {
    clearTimeout(this.#silence);
    this.#controller.abort();
    this.#dispatcher.destroy().catch(() => undefined);
  }

  async #post(body: string): Promise<Response> {
    const { provider, headers } = this.route;
    const response = await request(provider.url.origin + provider.url.pathname + provider.url.search, {
      method: 'POST',
      headers: { 'content-type': 'application/json', 'user-agent': 'aic', ...headers },
      body,
      dispatcher: this.#dispatcher,
      signal: this.#signal,
    });
    const chunks = this.#bounded(response.body);
    if (response.statusCode >= 300) throw responseFailure(response.statusCode, response.headers, await text(chunks));

    const first = await firstContent(chunks);
    const opening = first.toString().trimStart().charAt(0);
    if (opening === '<') throw new ProviderFailure('bad-response', 'a web page.');
    this.isDocument = opening === '{' || opening === '[';
    if (!this.isDocument && !EVENT_OPENING.test(opening)) throw new ProviderFailure('bad-response', first.toString());
    return new Response(resume(first, chunks));
  }

  async *#bounded(body: AsyncIterable<Buffer>): AsyncGenerator<Buffer, void> {
    let bytes = 0;
    try {
      for await (const chunk of body) {
        bytes += chunk.length;
        if (bytes > MAX_RESPONSE_MIB * 2 ** 20) throw new ProviderFailure('too-large', `over ${MAX_RESPONSE_MIB} MiB.`);
        yield chunk;
      }
    } catch (error) {
      this.#fail(error);
    }
  }

  #fail(error: unknown): never {
    if (!this.#signal.aborted) this.#controller.abort(error instanceof ProviderFailure ? error : networkFailure(error));
    throw this.#signal.reason;
  }
}

/** Skips the blank lines that some gateways send while they wait. */
async function firstContent(chunks: AsyncIterator<Buffer, void>): Promise<Buffer> {
  for (let next = await chunks.next(); !next.done; next = await chunks.next()) {
    if (next.value.toString().trim() !== '') return next.value;
  }
  throw new ProviderFailure('disconnected', 'the response was empty.');
}

async function* resume(first: Buffer, rest: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  yield first;
  yield* rest;
}
