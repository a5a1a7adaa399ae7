import { isIP } from 'node:net';
import { hostname, networkInterfaces } from 'node:os';
import type { HostName } from '@aic/plugin-sdk';

const LOOPBACK = /^(?:localhost(?:\.localdomain)?|127(?:\.\d+){3}|::1?|0\.0\.0\.0)$/;

export function hostName(given: string): HostName {
  const bare = bareName(given);
  return {
    given,
    likeness(other) {
      if (other.toLowerCase() === given.toLowerCase()) return 3;
      const theirs = bareName(other);
      if (theirs === bare) return 2;
      // web-1.eu and web-1.us are two hosts, and each may be called web-1.
      return isShortFor(bare, theirs) || isShortFor(theirs, bare) ? 1 : 0;
    },
  };
}

/** Such a name means whichever machine uses it, which for an alert may be the monitoring server. */
export function isLoopback({ given }: HostName): boolean {
  return LOOPBACK.test(bareName(given));
}

/** Goes by this host's own name and addresses, and asks no resolver. */
export function isThisHost(name: HostName): boolean {
  const addresses = Object.values(networkInterfaces()).flatMap((each = []) => each.map(({ address }) => address));
  return isLoopback(name) || [hostname(), ...addresses].some((own) => name.likeness(own) > 0);
}

/** Without a scheme, a port, a path, brackets or a final dot. */
function bareName(text: string): string {
  const [authority = ''] = text
    .toLowerCase()
    .replace(/^[a-z][a-z\d+.-]*:\/\//, '')
    .split('/');
  if (isIP(authority)) return authority;
  return authority.replace(/:\d+$/, '').replace(/^\[|[\].]$/g, '');
}

function isShortFor(short: string, long: string): boolean {
  return !short.includes('.') && !isIP(long) && long.startsWith(`${short}.`);
}
