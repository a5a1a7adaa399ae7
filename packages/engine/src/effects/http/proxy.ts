import { BlockList, isIP } from 'node:net';
import { invalidSetting } from '../../config/invalid-setting.ts';
import type { Environment } from '../../config/paths.ts';

const FOR_HTTP = ['http_proxy', 'HTTP_PROXY'];
const FOR_HTTPS = ['https_proxy', 'HTTPS_PROXY', ...FOR_HTTP];

/** The variable that names the proxy for a URL's scheme, if one is set. */
export function proxyVariable(env: Environment, url: URL): string | undefined {
  return (url.protocol === 'https:' ? FOR_HTTPS : FOR_HTTP).find((name) => env[name]?.trim());
}

/** For undici's EnvHttpProxyAgent, which reads `process.env` for any of these that it is not given. */
export function proxyOptions(env: Environment, url: URL): Record<'httpProxy' | 'httpsProxy' | 'noProxy', string> {
  const variable = proxyVariable(env, url);
  const proxy = variable ? proxyUrl(variable, env[variable]?.trim() ?? '') : '';
  const noProxy = env.no_proxy || env.NO_PROXY || '';
  return { httpProxy: proxy, httpsProxy: proxy, noProxy: isInListedRange(url, noProxy) ? '*' : noProxy };
}

/** curl and Go take `10.0.0.0/8` in NO_PROXY, and undici does not. */
function isInListedRange({ hostname }: URL, noProxy: string): boolean {
  const address = hostname.replace(/^\[|\]$/g, '');
  const version = isIP(address);
  const [family, bits] = version === 4 ? (['ipv4', 32] as const) : (['ipv6', 128] as const);
  const ranges = new BlockList();
  for (const [, network = '', prefix] of noProxy.matchAll(/([^\s,]+)\/(\d+)/g)) {
    if (version !== 0 && isIP(network) === version && Number(prefix) <= bits)
      ranges.addSubnet(network, Number(prefix), family);
  }
  return ranges.check(address, family);
}

function proxyUrl(variable: string, value: string): string {
  // curl takes a bare host:port, so people write one.
  const url = value.includes('://') ? value : `http://${value}`;
  if (URL.canParse(url) && /^(https?|socks5):/i.test(url)) return url;
  throw invalidSetting(`${variable} is not the URL of a proxy.`, 'Write it like http://proxy.example.com:3128.');
}
