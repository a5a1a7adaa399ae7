import { fsyncSync } from 'node:fs';
import type { Store } from '@aic/plugin-sdk';
import type { Services } from '../registry/services.ts';
import { withFileLock } from '../store/file-lock.ts';
import { appendLines, readJsonLines } from '../store/json-lines.ts';
import { writePrivateFile } from '../store/private-files.ts';

export function pluginStore({ paths, redactor, warn }: Services): Store {
  /** Aliases reach the vault before the text that holds them reaches its file. */
  async function redacted<T>(value: T): Promise<T> {
    await redactor.loadStoredSecrets();
    const result = redactor.redactJson(value);
    await redactor.saveAliases();
    return result;
  }

  return {
    folders: { data: paths.data, state: paths.state, cache: paths.cache },
    writeText: async (file, text) => writePrivateFile(file, await redacted(text)),
    writeJson: async (file, value) => writePrivateFile(file, `${JSON.stringify(await redacted(value), null, 2)}\n`),
    async appendJsonLines(file, values) {
      const lines = (await redacted(values)).map((value) => JSON.stringify(value));
      await withFileLock(file, (descriptor) => {
        appendLines(descriptor, lines);
        fsyncSync(descriptor);
      });
    },
    readJsonLines: (file) => readJsonLines(file, warn),
    withLock: (file, work) => withFileLock(file, () => work()),
  };
}
