import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type RequestListener, type ServerResponse } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface SeenRequest {
  method: string;
  /** As it was sent, with its query. */
  url: string;
  headers: IncomingHttpHeaders;
  body: string;
}

export interface HttpServer {
  url: string;
  port: number;
  requests: SeenRequest[];
  close(): void;
}

/** A server on a free loopback port, which remembers its requests. */
export async function httpServer(
  answer: (request: SeenRequest, response: ServerResponse) => unknown,
  tls?: { key: string; cert: string },
): Promise<HttpServer> {
  const requests: SeenRequest[] = [];
  const listener: RequestListener = (request, response) => {
    const { method = '', url = '', headers } = request;
    text(request).then(
      (body) => {
        requests.push({ method, url, headers, body });
        return answer({ method, url, headers, body }, response);
      },
      () => response.destroy(),
    );
  };
  const server = tls ? createTlsServer(tls, listener) : createServer(listener);
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const { port } = server.address() as AddressInfo;
  const close = (): void => server.close().closeAllConnections();
  return { url: `${tls ? 'https' : 'http'}://127.0.0.1:${port}`, port, requests, close };
}
