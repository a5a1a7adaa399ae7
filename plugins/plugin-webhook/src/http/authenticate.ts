import { createHash, createHmac, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { Refusal } from '../refusal.ts';

const MAX_CLOCK_GAP_SECS = 300;
const GRAFANA = 'x-grafana-alerting-signature';
const CREDENTIALS = ['authorization', 'x-aic-signature', 'x-pagerduty-signature', GRAFANA];

/** Passes a request that proves the secret in any one way, and throws a `Refusal` for the rest. */
export function authenticate(secret: string | undefined, headers: IncomingHttpHeaders, body: Buffer): void {
  if (secret === undefined) {
    // Any web page can make the user's browser post to loopback.
    if (headers.origin !== undefined) throw new Refusal(403, 'A request from a web page needs a secret.');
    return;
  }
  const offered = CREDENTIALS.filter((name) => headers[name] !== undefined);
  if (offered.length === 0) throw new Refusal(401, 'There is no Authorization header and no signature.');
  if (passwordsOf(headers).some((password) => isSame(password, secret))) return;

  const signatures = signaturesOf(headers);
  const isSigned = (prefix: string): boolean => {
    const expected = createHmac('sha256', secret).update(prefix).update(body).digest('hex');
    return signatures.some((signature) => isSame(signature, expected));
  };
  if (isSigned('')) return;

  const signedAt = grafanaTimestamp(headers);
  if (signedAt === undefined || !isSigned(`${signedAt}:`)) {
    throw new Refusal(401, `The secret does not match (${offered.join(', ')}).`);
  }
  if (Math.abs(Date.now() / 1000 - Number(signedAt)) > MAX_CLOCK_GAP_SECS) {
    throw new Refusal(401, `The signature's time is over ${MAX_CLOCK_GAP_SECS} s from this host's clock.`);
  }
}

function passwordsOf({ authorization = '' }: IncomingHttpHeaders): Buffer[] {
  const [, scheme = '', credentials = ''] = /^(\S+) +(\S.*)$/.exec(authorization) ?? [];
  // Node reads a header's bytes as Latin-1.
  if (scheme.toLowerCase() === 'bearer') return [Buffer.from(credentials, 'latin1')];
  if (scheme.toLowerCase() !== 'basic') return [];
  const pair = Buffer.from(credentials, 'base64');
  return [pair.subarray(pair.indexOf(':') + 1), pair];
}

/** PagerDuty lists several while a secret is being replaced. */
function signaturesOf(headers: IncomingHttpHeaders): string[] {
  const listed = (name: string): string[] =>
    String(headers[name] ?? '')
      .split(',')
      .map((signature) => signature.trim().toLowerCase());
  return [
    ...listed('x-aic-signature').map((signature) => signature.replace(/^sha256=/, '')),
    ...listed('x-pagerduty-signature').flatMap((signature) =>
      signature.startsWith('v1=') ? [signature.slice(3)] : [],
    ),
    ...listed(GRAFANA),
  ];
}

/** Grafana's user chooses this header's name. */
function grafanaTimestamp(headers: IncomingHttpHeaders): string | undefined {
  if (headers[GRAFANA] === undefined) return undefined;
  const names = Object.keys(headers).filter((name) => name.includes('timestamp'));
  const name = names.find((each) => each.includes('grafana')) ?? names[0];
  const value = String(headers[name ?? '']);
  return /^\d+$/.test(value) ? value : undefined;
}

/** Digests are compared, so that not even the length shows in the time taken. */
function isSame(given: Buffer | string, expected: string): boolean {
  const digestOf = (value: Buffer | string): Buffer => createHash('sha256').update(value).digest();
  return timingSafeEqual(digestOf(given), digestOf(expected));
}
