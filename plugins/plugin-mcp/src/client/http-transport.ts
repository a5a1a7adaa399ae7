import type { Host } from '@aic/plugin-sdk';
import {
  INTERNAL_ERROR,
  isJSONRPCRequest,
  StreamableHTTPClientTransport,
  type FetchLike,
} from '@modelcontextprotocol/client';

/** The SDK wants an address, but only aic's gate knows the real one. */
const UNUSED_URL = 'http://mcp.invalid/';
export const CUT_OFF = 'Its answer was cut off, or was over 16 MiB.';

/** Streamable HTTP through aic's gate. */
export class HttpTransport extends StreamableHTTPClientTransport {
  constructor(host: Host, server: string) {
    super(new URL(UNUSED_URL), { fetch: gatedFetch(host, server) });
  }

  /** The SDK leaves a request waiting when its stream ends with no answer. After an answer, it drops this second one. */
  override send(...[message, options]: Parameters<StreamableHTTPClientTransport['send']>): Promise<void> {
    if (!isJSONRPCRequest(message)) return super.send(message, options);
    const onRequestStreamEnd = (): void =>
      this.onmessage?.({ jsonrpc: '2.0', id: message.id, error: { code: INTERNAL_ERROR, message: CUT_OFF } });
    return super.send(message, { onRequestStreamEnd, ...options });
  }
}

function gatedFetch(host: Host, server: string): FetchLike {
  return async (_url, { method = 'GET', headers: given, body, signal } = {}) => {
    const headers = Object.fromEntries(new Headers(given));
    // aic has no use for the stream of a server's own messages, which would stay open for the whole chat.
    if (method === 'GET' && !('last-event-id' in headers)) return new Response(null, { status: 405 });
    return host.http(['mcp', 'servers', server], {
      method,
      headers,
      body: typeof body === 'string' ? body : undefined,
      signal: signal ?? undefined,
      timeoutSecs: Infinity,
    });
  };
}
