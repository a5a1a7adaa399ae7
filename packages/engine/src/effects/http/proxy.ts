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
  return { httpProxy: proxy, httpsProxy: proxy, noProxy: env.no_proxy || env.NO_PROXY || '' };
}

function proxyUrl(variable: string, value: string): string {
  // curl takes a bare host:port, so people write one.
  const url = value.includes('://') ? value : `http://${value}`;
  if (URL.canParse(url) && /^(https?|socks5):/i.test(url)) return url;
  throw invalidSetting(`${variable} is not the URL of a proxy.`, 'Write it like http://proxy.example.com:3128.');
}
