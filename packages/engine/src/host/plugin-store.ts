import { fsyncSync } from 'node:fs';
import type { Store, WriteOptions } from '@aic/plugin-sdk';
import type { Services } from '../registry/services.ts';
import { DataKeys, destroyDataKey } from '../store/data-keys.ts';
import { withFileLock } from '../store/file-lock.ts';
import { appendLines, readJsonLines } from '../store/json-lines.ts';
import { writePrivateFile } from '../store/private-files.ts';

export function pluginStore(services: Services): Store {
  const { paths, redactor, warn } = services;
  const keys = new DataKeys(services);

  /** Aliases reach the vault before the text that holds them reaches its file. */
  async function redacted<T>(value: T, options?: WriteOptions): Promise<T> {
    if (options?.verbatim) return value;
    await redactor.loadStoredSecrets();
    const result = redactor.redactJson(value);
    await redactor.saveAliases();
    return result;
  }

  return {
    folders: { data: paths.data, state: paths.state, cache: paths.cache },
    writeText: async (file, text, options) => writePrivateFile(file, await redacted(text, options)),
    writeJson: async (file, value, options) =>
      writePrivateFile(file, `${JSON.stringify(await redacted(value, options), null, 2)}\n`),
    async appendJsonLines(file, values, options) {
      const lines = (await redacted(values, options)).map((value) => JSON.stringify(value));
      await withFileLock(file, (descriptor) => {
        appendLines(descriptor, lines);
        if (options?.durable !== false) fsyncSync(descriptor);
      });
    },
    readJsonLines: (file) => readJsonLines(file, warn),
    withLock: (file, work) => withFileLock(file, () => work()),
    seal: async (keyId, text) => (await keys.open(keyId)).seal(await redacted(text)),
    unseal: (sealed) => keys.unseal(sealed),
    destroyKey: (keyId) => destroyDataKey(services, keyId),
  };
}
