import type { IncomingHttpHeaders } from 'node:http';
import { errorCode } from '../../config/system-error.ts';
import { classifyError } from '../classify-error.ts';
import { ProviderFailure } from '../failure.ts';
import { textOf } from '../json-values.ts';

const DROPPED = ['ECONNRESET', 'EPIPE', 'UND_ERR_SOCKET', 'UND_ERR_RES_CONTENT_LENGTH_MISMATCH'];
const NETWORK_REASONS: Record<string, string> = {
  ECONNREFUSED: 'connection refused',
  ENOTFOUND: 'no such host',
  EAI_AGAIN: 'the name lookup failed',
  UND_ERR_CONNECT_TIMEOUT: 'connecting took longer than llm.connect_timeout_secs',
  ERR_SSL_WRONG_VERSION_NUMBER: 'it does not speak https; try http://',
};
const UNKNOWN_ISSUER = /SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)/;

export function responseFailure(status: number, headers: IncomingHttpHeaders, body: string): ProviderFailure {
  if (status < 400) return new ProviderFailure('redirected', textOf(headers.location).split('?')[0], { status });
  return classifyError(body, { status, retryAfterMs: retryAfterMs(headers) });
}

export function networkFailure(error: unknown): ProviderFailure {
  const code = errorCode(error) ?? '';
  const message = (error as Error).message || code;
  if (DROPPED.includes(code)) return new ProviderFailure('disconnected', message);
  const advice = UNKNOWN_ISSUER.test(code) ? "; name your CA's certificate in NODE_EXTRA_CA_CERTS" : '';
  return new ProviderFailure('unreachable', `${NETWORK_REASONS[code] ?? message}${advice}.`);
}

function retryAfterMs(headers: IncomingHttpHeaders): number | undefined {
  const value = String(headers['retry-after']);
  const asked = [Number(headers['retry-after-ms']), Number(value) * 1000, Date.parse(value) - Date.now()];
  const wait = asked.find((milliseconds) => !Number.isNaN(milliseconds));
  return wait === undefined ? undefined : Math.max(0, wait);
}
