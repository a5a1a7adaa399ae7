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
  // These two serve only a plugin with no manifest, and oclif's own profiler.
  {
    file: /@oclif\/core\/lib\/config\/plugin\.js$/,
    text: /require\("tinyglobby"\)/,
    replace: (load) => `{ get glob() { return ${load}.glob; } }`,
  },
  {
    file: /@oclif\/core\/lib\/performance\.js$/,
    text: /require\("node:perf_hooks"\)/,
    replace: () => 'globalThis',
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
    build.onLoad({ filter: new RegExp(PATCHES.map(({ file }) => file.source).join('|')) }, ({ path }) => {
      let contents = readFileSync(path, 'utf8');
      for (const { text, replace } of PATCHES.filter(({ file }) => file.test(path))) {
        if (contents.search(text) < 0) throw new Error(`${path} no longer holds ${String(text)}`);
        contents = contents.replace(text, replace);
      }
      return { contents };
    });
  },
};
