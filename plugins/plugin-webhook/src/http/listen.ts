import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { AicError } from '@aic/plugin-sdk';
import type { Handler } from './endpoints.ts';
import { formatAddress, type ListenAddress } from './listen-address.ts';

/** For the headers and the body together. PagerDuty, the least patient sender, waits no longer itself. */
const REQUEST_MS = 5000;
const MAX_CONNECTIONS = 1000;
const DRAIN_MS = 1000;

export interface Listener {
  port: number;
  close(): Promise<void>;
}

export async function listen(address: ListenAddress, handle: Handler, requestMs = REQUEST_MS): Promise<Listener> {
  const onRequest: RequestListener = (request, response) => void handle(request, response);
  const limits = { headersTimeout: requestMs, requestTimeout: requestMs, connectionsCheckingInterval: requestMs / 10 };
  const server = createServer(limits, onRequest).on('checkContinue', onRequest);
  server.maxConnections = MAX_CONNECTIONS;
  try {
    await once(server.listen(address.port, address.ip), 'listening');
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    const reason = code === 'EADDRINUSE' ? 'the port is already in use' : message;
    throw new AicError('webhook.listen', `The webhook cannot listen on ${formatAddress(address)}: ${reason}.`, {
      hint: 'Change aicd.webhook.listen_addr, and run `aic daemon restart`.',
      cause,
    });
  }
  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      const cutOff = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
      await once(server.close(), 'close');
      clearTimeout(cutOff);
    },
  };
}
