import { AicError } from '@aic/plugin-sdk';
import type { Environment } from '../../config/paths.ts';
import type { Endpoint } from './endpoint.ts';
import { hasUnknownIssuer, networkReason, wasDropped } from './network-reason.ts';
import { proxyVariable } from './proxy.ts';

export function unreachable({ key, url }: Endpoint, env: Environment, cause: unknown): AicError {
  const proxy = proxyVariable(env, url);
  const message = wasDropped(cause)
    ? `${url.origin} closed the connection before its answer was whole.`
    : `${url.origin} cannot be reached: ${networkReason(cause)}.`;
  const hint = hasUnknownIssuer(cause)
    ? `Name your CA's certificate in ${key}.ca_file.`
    : `Check that it is running, and ${key}.url.${proxy ? ` ${proxy} is set, and applies unless NO_PROXY lists the host.` : ''}`;
  return new AicError('http.unreachable', message, { hint, cause });
}

export function redirected({ key, url }: Endpoint, location: unknown): AicError {
  // The query of a sign-in page holds tokens.
  const target = typeof location === 'string' ? ` to ${location.split('?')[0] ?? ''}` : '';
  return new AicError('http.redirected', `${url.origin} redirects${target}, and aic follows no redirect.`, {
    hint: `Put the final address in ${key}.url or, if that is a sign-in page, add credentials there.`,
  });
}

export function timedOut({ url }: Endpoint, secs: number): AicError {
  return new AicError('http.timeout', `${url.origin} did not answer within ${secs} s.`, {
    hint: 'Ask for less, or check the load on the server.',
  });
}

export function tooLarge({ url }: Endpoint, maxBytes: number): AicError {
  const limit = maxBytes >= 2 ** 20 ? `${Math.round(maxBytes / 2 ** 20)} MiB` : `${maxBytes} bytes`;
  return new AicError('http.too-large', `The answer from ${url.origin} is over ${limit}.`, { hint: 'Ask for less.' });
}
