import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { BlockList, type LookupFunction } from 'node:net';
import { AicError } from '@aic/plugin-sdk';
import type { Endpoint } from './endpoint.ts';

/** Every address of a name. An address resolves to itself. */
export type Resolver = (hostname: string) => Promise<LookupAddress[]>;

export const systemResolver: Resolver = (hostname) => lookup(hostname, { all: true });

/**
 * Resolves an endpoint once, and refuses it if any address is link-local, where clouds hand out credentials. The
 * connection gets those same addresses, so a second answer cannot differ.
 */
export async function vettedLookup({ key, url }: Endpoint, resolver: Resolver): Promise<LookupFunction> {
  const answer = resolver(url.hostname.replace(/^\[|\]$/g, ''));
  // A name that only the proxy can resolve is no fault until a direct connection asks for it.
  const refused = (await answer.catch(() => [])).find(isLinkLocal);
  if (refused) {
    throw new AicError('http.link-local', `${key}.url leads to ${refused.address}, a link-local address.`, {
      hint: "aic never calls those, since clouds hand out credentials there. Use the server's routable address.",
    });
  }
  return (_hostname, _options, callback) => {
    answer.then(
      (addresses) => callback(null, addresses),
      (error: unknown) => callback(error as Error, []),
    );
  };
}

function isLinkLocal({ address, family }: LookupAddress): boolean {
  const blocked = new BlockList();
  blocked.addSubnet('169.254.0.0', 16);
  blocked.addSubnet('fe80::', 10, 'ipv6');
  // The metadata services of AWS over IPv6 and of Alibaba Cloud lie outside those ranges.
  blocked.addAddress('fd00:ec2::254', 'ipv6');
  blocked.addAddress('100.100.100.200');
  return blocked.check(address, family === 6 ? 'ipv6' : 'ipv4');
}
