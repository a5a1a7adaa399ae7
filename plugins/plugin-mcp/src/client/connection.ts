import { setTimeout as sleep } from 'node:timers/promises';
import type { Host } from '@aic/plugin-sdk';
import { Client, ProtocolError, SdkHttpError, type RequestOptions } from '@modelcontextprotocol/client';
import { IDENTITY } from '../identity.ts';
import type { Server } from '../servers.ts';
import { failureOf } from './failure.ts';
import { CUT_OFF, HttpTransport } from './http-transport.ts';
import { openTransport, type ServerTransport } from './open-transport.ts';

const FAREWELL_MS = 1000;
/** Callers bring their own deadlines, which the SDK's default of a minute must not cut short. */
const NO_TIMEOUT_MS = 2 ** 31 - 1;

interface Session {
  client: Client;
  transport: ServerTransport;
}

/** One server, connected when it is first needed, and again after it has exited or forgotten the session. */
export class Connection {
  readonly #host: Host;
  readonly #server: Server;
  readonly #closing = new AbortController();
  readonly #open = new Set<ServerTransport>();
  #session: Promise<Session> | undefined;

  constructor(host: Host, server: Server) {
    this.#host = host;
    this.#server = server;
  }

  /** Throws an `AicError` that says what is wrong with the server. */
  async use<T>(signal: AbortSignal, work: (client: Client, options: RequestOptions) => Promise<T>): Promise<T> {
    for (let isRetry = false; ; isRetry = true) {
      const connecting = (this.#session ??= this.#connect());
      const { client, transport } = await connecting;
      try {
        return await work(client, { signal, timeout: NO_TIMEOUT_MS });
      } catch (error) {
        if (isRetry || !isForgotten(error, transport)) throw failureOf(this.#host, this.#server, error, transport);
        if (this.#session === connecting) this.#session = undefined;
      }
    }
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all([...this.#open].map(endSession));
  }

  async #connect(): Promise<Session> {
    // Asking a program for its protocol may end an old one or get no answer, so the old greeting goes first there.
    const [first, second] = this.#server.command ? (['legacy', 'auto'] as const) : (['auto', 'legacy'] as const);
    try {
      return await this.#greet(first).catch((error: unknown) => {
        if (mayBeOtherProtocol((error as Error).cause)) return this.#greet(second);
        throw error;
      });
    } catch (error) {
      this.#session = undefined;
      throw error;
    }
  }

  async #greet(mode: 'auto' | 'legacy'): Promise<Session> {
    const { signal } = this.#closing;
    const transport = await openTransport(this.#host, this.#server);
    signal.throwIfAborted();
    this.#open.add(transport);
    const client = new Client(IDENTITY, { versionNegotiation: { mode } });
    client.onerror = ({ message }) => {
      if (!message.includes(CUT_OFF))
        this.#host.log.debug(this.#host.forTerminal(`mcp ${this.#server.name}: ${message}`));
    };
    try {
      await client.connect(transport, { signal, timeout: NO_TIMEOUT_MS });
    } catch (error) {
      await transport.close();
      this.#open.delete(transport);
      throw failureOf(this.#host, this.#server, error, transport);
    }
    client.onclose = () => {
      this.#open.delete(transport);
      this.#session = undefined;
    };
    return { client, transport };
  }
}

/** A new server refuses the old greeting, and some old ones fail on the new. */
function mayBeOtherProtocol(error: unknown): boolean {
  return error instanceof ProtocolError || (error instanceof SdkHttpError && error.status === 500);
}

/** The server has restarted, and did not run the request. The protocol says 404, and many servers say 400. */
function isForgotten(error: unknown, transport: ServerTransport): boolean {
  if (!(error instanceof SdkHttpError) || !('sessionId' in transport) || !transport.sessionId) return false;
  return error.status === 404 || (error.status === 400 && /session|not initialized/i.test(error.message));
}

async function endSession(transport: ServerTransport): Promise<void> {
  if (transport instanceof HttpTransport) {
    const farewell = transport.terminateSession().catch(() => undefined);
    await Promise.race([farewell, sleep(FAREWELL_MS, undefined, { ref: false })]);
  }
  await transport.close();
}
