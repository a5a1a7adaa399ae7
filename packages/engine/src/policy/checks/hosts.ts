import type { Call } from '../call.ts';
import type { Objection } from '../rule.ts';
import { wildcard } from '../wildcard.ts';

export const LOOPBACK = /^(?:localhost\.?|::1|127(?:\.(?:25[0-5]|2[0-4]\d|1?\d?\d)){3})$/i;

/** A name that is looked up, or an address that is contacted, can carry data to whoever owns it. */
export function contactsHost(host: string, call: Call): Objection | undefined {
  const name = host.toLowerCase().replace(/\.$/, '');
  const listed = call.scope.context.config.policy?.hosts?.some((pattern) => wildcard(pattern.toLowerCase())(name));
  if (LOOPBACK.test(host) || (listed && /^[\w.:-]+$/.test(name))) return undefined;
  return {
    tier: 'confirm',
    reason: `Looking up or contacting ${host} sends data out. A host under hosts in [policy] needs no approval.`,
  };
}

/** For a filter, which contacts nothing but has to resolve a name. */
export function looksUpHost(host: string, call: Call): Objection | undefined {
  return /^[\d.]*$|^\[/.test(host) ? undefined : contactsHost(host, call);
}
