import { errorCode } from '../../config/system-error.ts';

const DROPPED = ['ECONNRESET', 'EPIPE', 'UND_ERR_SOCKET', 'UND_ERR_RES_CONTENT_LENGTH_MISMATCH'];
const REASONS: Record<string, string> = {
  ECONNREFUSED: 'connection refused',
  ENOTFOUND: 'no such host',
  EAI_AGAIN: 'the name lookup failed',
  ERR_SSL_WRONG_VERSION_NUMBER: 'it does not speak https; try http://',
};

export function networkReason(error: unknown): string {
  const code = errorCode(error) ?? '';
  return REASONS[code] ?? ((error as Error).message || code);
}

export function wasDropped(error: unknown): boolean {
  return DROPPED.includes(errorCode(error) ?? '');
}

export function hasUnknownIssuer(error: unknown): boolean {
  return /SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)/.test(errorCode(error) ?? '');
}
