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

interface Patch {
  file: RegExp;
  text: RegExp;
  replace: (match: string, group: string) => string;
}

const PATCHES: Patch[] = [
  // Our own `import()` calls become `require`. oclif's loads other people's plugins, and must stay a real one.
  { file: /@oclif\/core\/lib\/module-loader\.js$/, text: /await import\(/g, replace: () => 'await nativeImport(' },
  // Loading ICU's collation to sort command names takes a third of a Node start.
  {
    file: /@oclif\/core\/lib\/config\/plugin\.js$/,
    text: /a\.id\.localeCompare\(b\.id\)/,
    replace: () => '(a.id < b.id ? -1 : 1)',
  },
  // npm checks the version of Node at install, and checking it with semver at every start takes a fifth of one.
  { file: /@oclif\/core\/lib\/index\.js$/, text: /^checkNodeVersion\(\);$/m, replace: () => '' },
  // Building the pattern of every emoji would delay each chat's prompt, so it waits for the first text that needs it.
  {
    file: /pi-tui\/dist\/utils\.js$/,
    text: /^const rgiEmojiRegex = \/(.*)\/v;$/m,
    replace: (_, source) =>
      `let emoji; const rgiEmojiRegex = { test: (text) => (emoji ??= new RegExp(${JSON.stringify(source)}, 'v')).test(text) };`,
  },
];

/** Small changes to bundled libraries. One that no longer applies after an upgrade fails the build. */
export const libraryPatches: Plugin = {
  name: 'library-patches',
  setup(build) {
    for (const { file, text, replace } of PATCHES) {
      build.onLoad({ filter: file }, ({ path }) => {
        const source = readFileSync(path, 'utf8');
        const contents = source.replace(text, replace);
        if (contents === source) throw new Error(`${path} no longer holds ${String(text)}`);
        return { contents };
      });
    }
  },
};
