import type { IncomingHttpHeaders } from 'node:http';
import { errorCode } from '../../config/system-error.ts';
import { hasUnknownIssuer, networkReason, wasDropped } from '../../effects/http/network-reason.ts';
import { classifyError } from '../classify-error.ts';
import { ProviderFailure } from '../failure.ts';
import { textOf } from '../json-values.ts';

export function responseFailure(status: number, headers: IncomingHttpHeaders, body: string): ProviderFailure {
  if (status < 400) return new ProviderFailure('redirected', textOf(headers.location).split('?')[0], { status });
  return classifyError(body, { status, retryAfterMs: retryAfterMs(headers) });
}

export function networkFailure(error: unknown): ProviderFailure {
  if (wasDropped(error)) return new ProviderFailure('disconnected', networkReason(error));
  const slow = errorCode(error) === 'UND_ERR_CONNECT_TIMEOUT';
  const reason = slow ? 'connecting took longer than llm.connect_timeout_secs' : networkReason(error);
  const advice = hasUnknownIssuer(error) ? "; name your CA's certificate in NODE_EXTRA_CA_CERTS" : '';
  return new ProviderFailure('unreachable', `${reason}${advice}.`);
}

function retryAfterMs(headers: IncomingHttpHeaders): number | undefined {
  const value = String(headers['retry-after']);
  const asked = [Number(headers['retry-after-ms']), Number(value) * 1000, Date.parse(value) - Date.now()];
  const wait = asked.find((milliseconds) => !Number.isNaN(milliseconds));
  return wait === undefined ? undefined : Math.max(0, wait);
}
