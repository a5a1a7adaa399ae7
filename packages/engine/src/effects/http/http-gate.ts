import type { EndpointName, HttpRequest } from '@aic/plugin-sdk';
import { dottedKey } from '../../config/toml-keys.ts';
import type { Services } from '../../registry/services.ts';
import { systemResolver, vettedLookup, type Resolver } from './addresses.ts';
import { openEndpoint, type Endpoint } from './endpoint.ts';
import { send } from './send.ts';

/** The one way for a plugin to reach the network: to an endpoint that the user's config names, and audited. */
export class HttpGate {
  readonly #services: Services;
  readonly #resolver: Resolver;
  readonly #endpoints = new Map<string, Promise<Endpoint>>();

  constructor(services: Services, resolver: Resolver = systemResolver) {
    this.#services = services;
    this.#resolver = resolver;
  }

  async request(name: EndpointName, request: HttpRequest = {}): Promise<Response> {
    const { audit, env } = this.#services;
    const endpoint = await this.#open(name);
    const facts = { endpoint: endpoint.key, method: request.method ?? 'GET', path: request.path ?? '' };
    const lookup = await vettedLookup(endpoint, this.#resolver).catch(async (error: unknown) => {
      await audit.tryRecord('http_blocked', { ...facts, reason: (error as Error).message });
      throw error;
    });
    await audit.tryRecord('http_request', facts);
    return send({ endpoint, env, lookup }, request);
  }

  /** Secrets are fetched once, since a keychain may ask the user each time. */
  #open(name: EndpointName): Promise<Endpoint> {
    const key = dottedKey(name);
    const endpoint = this.#endpoints.get(key) ?? openEndpoint(this.#services, name);
    this.#endpoints.set(key, endpoint);
    endpoint.catch(() => this.#endpoints.delete(key));
    return endpoint;
  }
}
