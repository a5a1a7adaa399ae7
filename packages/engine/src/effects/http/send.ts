import type { LookupFunction } from 'node:net';
import { AicError, isAicError, type HttpRequest } from '@aic/plugin-sdk';
import { EnvHttpProxyAgent, request as dispatch, type Dispatcher } from 'undici';
import type { Environment } from '../../config/paths.ts';
import type { Endpoint } from './endpoint.ts';
import { redirected, timedOut, tooLarge, unreachable } from './failures.ts';
import { proxyOptions } from './proxy.ts';

const DEFAULT_TIMEOUT_SECS = 30;
const DEFAULT_MAX_BYTES = 16 * 2 ** 20;
const CONNECT_TIMEOUT_MS = 10_000;
const WITHOUT_BODY = [204, 205];

export interface Route {
  endpoint: Endpoint;
  env: Environment;
  lookup: LookupFunction;
}

/** One request on a connection of its own, which closes when the body has been read, has failed or is cancelled. */
export async function send(route: Route, request: HttpRequest): Promise<Response> {
  const { endpoint, env } = route;
  const { method = 'GET', body, timeoutSecs = DEFAULT_TIMEOUT_SECS, maxBytes = DEFAULT_MAX_BYTES } = request;
  const target = targetOf(endpoint, request);
  const controller = new AbortController();
  const signal = AbortSignal.any([controller.signal, ...(request.signal ? [request.signal] : [])]);
  const dispatcher = connect(route, signal);
  const timer = Number.isFinite(timeoutSecs)
    ? setTimeout(() => controller.abort(timedOut(endpoint, timeoutSecs)), timeoutSecs * 1000).unref()
    : undefined;
  const close = (): void => {
    clearTimeout(timer);
    controller.abort();
    dispatcher.destroy().catch(() => undefined);
  };
  const fail = (error: unknown): never => {
    const stopped: unknown = signal.reason;
    close();
    if (stopped !== undefined) throw stopped as Error;
    throw isAicError(error) ? error : unreachable(endpoint, env, error);
  };

  try {
    const headers = {
      'user-agent': 'aic',
      ...Object.fromEntries([...new Headers(request.headers)].filter(([name]) => name !== 'host')),
      ...endpoint.headers,
    };
    const answer = await dispatch(target, { method, headers, body, dispatcher, signal });
    answer.body.on('error', () => undefined);
    const { statusCode: status } = answer;
    if (status >= 300 && status < 400) throw redirected(endpoint, answer.headers.location);
    const init = { status, headers: pairsOf(answer.headers) };
    if (WITHOUT_BODY.includes(status)) {
      close();
      return new Response(null, init);
    }

    const chunks = (answer.body as AsyncIterable<Buffer, undefined>)[Symbol.asyncIterator]();
    let bytes = 0;
    const pull = async (stream: ReadableStreamDefaultController<Buffer>): Promise<void> => {
      const { done, value } = await chunks.next().catch(fail);
      if (done) {
        close();
        stream.close();
      } else if ((bytes += value.length) > maxBytes) fail(tooLarge(endpoint, maxBytes));
      else stream.enqueue(value);
    };
    return new Response(new ReadableStream({ pull, cancel: close }), init);
  } catch (error) {
    return fail(error);
  }
}

function targetOf({ key, url }: Endpoint, { path = '', query }: HttpRequest): string {
  const pathname = path === '' ? url.pathname : url.pathname.replace(/\/+$/, '') + path;
  const target = new URL(url.origin);
  target.pathname = pathname;
  // A path that changes when it is parsed held `..`, or text that was not encoded.
  if (target.pathname !== pathname || !/^(?:$|\/)/.test(path)) {
    throw new AicError('http.path', `${JSON.stringify(path)} is not a path below ${key}.url.`, {
      hint: 'Start it with a slash, and percent-encode each segment.',
    });
  }
  target.search = [url.search.slice(1), query?.toString()].filter(Boolean).join('&');
  return target.href;
}

function connect({ endpoint: { url, ca }, env, lookup }: Route, signal: AbortSignal): Dispatcher {
  // A request's own signal takes effect only once it is connected.
  const limits = { timeout: CONNECT_TIMEOUT_MS, signal };
  return new EnvHttpProxyAgent({
    ...proxyOptions(env, url),
    // Most proxies allow CONNECT only to port 443.
    proxyTunnel: false,
    connect: { ...limits, ca, lookup, autoSelectFamily: true },
    requestTls: { ...limits, ca },
    proxyTls: limits,
    headersTimeout: 0,
    bodyTimeout: 0,
  });
}

function pairsOf(headers: Dispatcher.ResponseData['headers']): [string, string][] {
  return Object.entries(headers).flatMap(([name, values = []]) =>
    [values].flat().map((value): [string, string] => [name, value]),
  );
}
