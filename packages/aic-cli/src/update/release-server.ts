import { isTable } from '@aic/engine/config/toml-keys';
import { openEndpoint, type Endpoint } from '@aic/engine/effects/http/endpoint';
import { HttpGate } from '@aic/engine/effects/http/http-gate';
import { parseJson } from '@aic/engine/llm/json-values';
import type { Services } from '@aic/engine/registry/services';
import { AicError } from '@aic/plugin-sdk';
import { rsort, valid } from 'semver';
import { releaseAddress } from './release-address.ts';
import { INDEX, manifestOf, STABLE_MANIFEST, TARGET, type ReleaseManifest } from './release-layout.ts';

const SECTION = ['update'] as const;
const LISTED_VERSIONS = 10;

/** Finds releases. Nothing that the server says is used in a path before it is checked. */
export class ReleaseServer {
  readonly #services: Services;
  readonly #gate: HttpGate;
  readonly #signal: AbortSignal;

  constructor(services: Services, signal: AbortSignal) {
    const update = { ca_file: services.config.update?.ca_file ?? '', url: releaseAddress(services) };
    this.#services = { ...services, config: { update } };
    this.#gate = new HttpGate(this.#services);
    this.#signal = signal;
  }

  endpoint(): Promise<Endpoint> {
    return openEndpoint(this.#services, SECTION);
  }

  async latestVersion(): Promise<string> {
    return (await this.#manifest(STABLE_MANIFEST)).version;
  }

  async release(version: string): Promise<ReleaseManifest> {
    const index = await this.#read(INDEX);
    const tarball = index[version];
    if (typeof tarball !== 'string') {
      const known = rsort(Object.keys(index).filter((each) => valid(each))).slice(0, LISTED_VERSIONS);
      throw new AicError('update.no-such-version', `There is no release ${version} for ${TARGET}.`, {
        hint: `The newest are: ${known.join(', ') || 'none'}.`,
      });
    }
    const path = manifestOf({ version, sha: encodeURIComponent(tarball.split('/').at(-2) ?? '') });
    const manifest = await this.#manifest(path);
    if (manifestOf(manifest) !== path) throw badFile(path, 'describes another release');
    return manifest;
  }

  async #manifest(path: string): Promise<ReleaseManifest> {
    const { version, sha, baseDir, sha256gz } = await this.#read(path);
    if (typeof version !== 'string' || valid(version) !== version) throw badFile(path, 'names no version');
    if (typeof sha !== 'string' || !/^\w+$/.test(sha)) throw badFile(path, 'names no commit');
    if (typeof sha256gz !== 'string' || !/^[\da-f]{64}$/.test(sha256gz)) throw badFile(path, 'has no SHA-256');
    if (baseDir !== 'aic') throw badFile(path, 'is not that of a release of aic');
    return { version, sha, baseDir, sha256gz };
  }

  async #read(path: string): Promise<Record<string, unknown>> {
    const response = await this.#gate.request(SECTION, { path: `/${path}`, signal: this.#signal });
    const text = await response.text();
    if (!response.ok) throw badFile(path, `cannot be had (HTTP ${response.status})`);
    const document = parseJson(text.trim());
    if (!isTable(document)) throw badFile(path, 'is not a JSON object');
    return document;
  }
}

function badFile(path: string, problem: string): AicError {
  return new AicError('update.server', `The release server's ${path} ${problem}.`, {
    hint: `Check that update.url, or AIC_RELEASE_URL, is the top of a release server that has builds for ${TARGET}.`,
  });
}
