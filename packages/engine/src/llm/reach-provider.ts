import { promisify } from 'node:util';
import { buildConnector, EnvHttpProxyAgent, request } from 'undici';
import type { Services } from '../registry/services.ts';
import { describeFailure } from './describe-failure.ts';
import { ProviderFailure } from './failure.ts';
import { proxyOptions } from '../effects/http/proxy.ts';
import { networkFailure } from './http/response-failure.ts';
import type { HttpProvider } from './provider/provider.ts';

const MAX_WAIT_SECS = 10;
const GATEWAY_FAILURES = [407, 502, 503, 504];

/** Throws unless the provider's server can be connected to. No key and no prompt is sent. */
export async function reachProvider(services: Services, provider: HttpProvider): Promise<void> {
  const proxy = proxyOptions(services.env, provider.url);
  const timeout = Math.ceil(Math.min(provider.connectTimeoutSecs, MAX_WAIT_SECS) * 1000);
  try {
    await (proxy.httpProxy ? askThroughProxy(provider.url, proxy, timeout) : connect(provider.url, timeout));
  } catch (error) {
    throw describeFailure(services, provider, new ProviderFailure('unreachable', networkFailure(error).message));
  }
}

/** For https, this includes the check of the certificate. */
async function connect({ host, hostname, port, protocol }: URL, timeout: number): Promise<void> {
  const address = { host, hostname: hostname.replace(/^\[|\]$/g, ''), port, protocol };
  const socket = await promisify(buildConnector({ timeout }))(address);
  socket?.destroy();
}

/** A proxy connects onwards only for a request. */
async function askThroughProxy(url: URL, proxy: ReturnType<typeof proxyOptions>, timeout: number): Promise<void> {
  const dispatcher = new EnvHttpProxyAgent({ ...proxy, proxyTunnel: false });
  try {
    const { statusCode } = await request(url.origin, {
      method: 'HEAD',
      dispatcher,
      signal: AbortSignal.timeout(timeout),
    });
    if (GATEWAY_FAILURES.includes(statusCode)) throw new Error(`the answer was HTTP ${statusCode}`);
  } finally {
    await dispatcher.destroy();
  }
}
