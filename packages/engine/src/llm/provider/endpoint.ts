import { BlockList, isIP } from 'node:net';
import type { HttpType } from './provider.ts';
import { vendorAt } from './vendors.ts';

const LOCAL_NAME = /^[^.]+$|\.(localhost|local|lan|internal|home\.arpa)$/;
const LOCAL_NETWORKS = [
  ['0.0.0.0', 32],
  ['127.0.0.0', 8],
  ['10.0.0.0', 8],
  ['100.64.0.0', 10],
  ['172.16.0.0', 12],
  ['192.168.0.0', 16],
  ['::1', 128],
  ['fc00::', 7],
] as const;

/** The URL to post to, from a full or a base one. Its path prefix and query stay. Undefined if it is no http(s) URL. */
export function requestUrl(endpoint: string, type: HttpType): URL | undefined {
  if (!URL.canParse(endpoint)) return undefined;
  const url = new URL(endpoint);
  if (url.protocol !== 'http:' && url.protocol !== 'https:') return undefined;
  const segments = url.pathname.split('/').filter(Boolean);
  const path = segments.map((segment) => `/${segment}`).join('');
  const vendor = vendorAt(url);
  if (path === '' && vendor) url.pathname = new URL(vendor.endpoint).pathname;
  else if (type === 'Anthropic') {
    if (!path.endsWith('/messages')) url.pathname = `${path}${path.endsWith('/v1') ? '' : '/v1'}/messages`;
  } else if (!path.endsWith('/chat/completions')) url.pathname = `${path || '/v1'}/chat/completions`;
  return url;
}

/** On this machine or a private network, where a model is likely to be small and slow. */
export function isLocal({ hostname }: URL): boolean {
  const host = hostname.replace(/^\[|\]$/g, '');
  if (!isIP(host)) return LOCAL_NAME.test(host);
  const networks = new BlockList();
  for (const [address, bits] of LOCAL_NETWORKS) networks.addSubnet(address, bits, familyOf(address));
  return networks.check(host, familyOf(host));
}

function familyOf(address: string): 'ipv4' | 'ipv6' {
  return isIP(address) === 4 ? 'ipv4' : 'ipv6';
}
