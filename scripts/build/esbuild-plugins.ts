import { readFileSync } from 'node:fs';
import standalone from 'ajv/dist/standalone/index.js';
import type { Plugin } from 'esbuild';
import { ajv, matchesSchema } from '@aic/engine/config/compiled-schema';
import { root } from './layout.ts';

/** Loading ajv and compiling the config schema take longer than all of Node's start, so it is done here. */
export const precompiledSchema: Plugin = {
  name: 'precompiled-schema',
  setup(build) {
    build.onLoad({ filter: /config\/compiled-schema\.ts$/ }, () => ({
      contents: `${standalone.default(ajv, matchesSchema)}; export { validate as matchesSchema };`,
      resolveDir: root,
    }));
  },
};

/** Our own `import()` calls become `require`. oclif's loads other people's plugins, and must stay a real one. */
export const oclifNativeImport: Plugin = {
  name: 'oclif-native-import',
  setup(build) {
    build.onLoad({ filter: /@oclif\/core\/lib\/module-loader\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replaceAll('await import(', 'await nativeImport('),
    }));
  },
};

/** Building pi-tui's pattern of every emoji would delay each chat's prompt, so it waits for the first text that needs it. */
export const lazyEmojiPattern: Plugin = {
  name: 'lazy-emoji-pattern',
  setup(build) {
    build.onLoad({ filter: /pi-tui\/dist\/utils\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(
        /^const rgiEmojiRegex = \/(.*)\/v;$/m,
        (_, source: string) =>
          `let emoji; const rgiEmojiRegex = { test: (text) => (emoji ??= new RegExp(${JSON.stringify(source)}, 'v')).test(text) };`,
      ),
    }));
  },
};
