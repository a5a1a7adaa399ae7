import { createHash } from 'node:crypto';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { build, type BuildOptions } from 'esbuild';
import manifest from '../../package.json' with { type: 'json' };
import { precompiledSchema, libraryPatches } from './esbuild-plugins.ts';
import { dist, filesBelow, root } from './layout.ts';

/** Needed at start, where finding and compiling their files would cost more than the work itself. */
const BUNDLED = ['@earendil-works/pi-tui', '@oclif/core', '@sinclair/typebox', 'damerau-levenshtein', 'toml', 'unbash'];

const options = {
  absWorkingDir: root,
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  // CommonJS starts faster than ES modules, and only a script can be given a V8 code cache on Node 20.
  format: 'cjs',
  supported: { 'dynamic-import': false },
  external: [...Object.keys(manifest.dependencies).filter((name) => !BUNDLED.includes(name)), 'typescript'],
  plugins: [precompiledSchema, libraryPatches],
  logLevel: 'error',
} satisfies BuildOptions;

const NATIVE_IMPORT = { js: 'const nativeImport = (url) => import(url);' };

/** For a plugin's tarball, which must install with no registry. */
const standalone = { external: ['typescript'], banner: NATIVE_IMPORT, minifyWhitespace: true, lineLimit: 200 };

/** The source of a getter for each file of a folder, so that a run evaluates only the files that it needs. */
function lazyExports(source: string, folder: string): string {
  const getters = filesBelow(join(source, folder), '.ts').map((path) => {
    // A command's path is its name.
    const id = path.replace(/(\/index)?\.ts$/, '').replaceAll('/', ':');
    return `get '${id}'() { return Object.values(require(${JSON.stringify(join(source, folder, path))}))[0]; }`;
  });
  return getters.join(',\n');
}

/** esbuild leaves patterns as they are, and one wide character makes V8 decode and hold the whole source as UTF-16. */
function escapeNonAscii(source: string): string {
  return source.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** `dist/NAME.cjs` loads `dist/NAME.bundle.cjs` with a code cache, or under `AIC_DEBUG` a copy that keeps its names. */
async function bundleCached(name: string, input: BuildOptions): Promise<void> {
  const outfile = join(dist, `${name}.bundle.cjs`);
  const wrapped = {
    ...options,
    ...input,
    banner: { js: '(function (module, exports, require, __filename, __dirname, nativeImport) {' },
    footer: { js: '})' },
  };
  await Promise.all([
    build({ ...wrapped, outfile, minify: true, lineLimit: 200, legalComments: 'linked' }),
    build({ ...wrapped, outfile: join(dist, `${name}.debug.cjs`) }),
  ]);
  const source = escapeNonAscii(readFileSync(outfile, 'utf8'));
  writeFileSync(outfile, source);
  const buildId = createHash('sha256').update(source).digest('hex').slice(0, 16);
  cpSync(join(root, 'scripts/build/load-bundle.cjs'), join(dist, 'load-bundle.cjs'));
  const loader = `module.exports = require('./load-bundle.cjs').loadBundle('${name}', '${buildId}');\n`;
  writeFileSync(join(dist, `${name}.cjs`), loader);
}

export async function bundleCli(): Promise<void> {
  const source = join(root, 'packages/aic-cli/src');
  const entry = `export * from './main.ts'; export const commands = { ${lazyExports(source, 'commands')} };`;
  await bundleCached('cli', { stdin: { contents: entry, resolveDir: source } });
}

/** `NAME.program.ts` is the entry of a process of its own, and becomes `dist/NAME.cjs`. */
export async function bundleProgram(entry: string): Promise<void> {
  const name = basename(entry, '.program.ts');
  // Every new terminal waits for this one.
  if (name === 'aic-session') return bundleCached(name, { entryPoints: [entry] });
  await build({
    ...options,
    entryPoints: [entry],
    outfile: join(dist, `${name}.cjs`),
    banner: NATIVE_IMPORT,
  });
}

/** A plugin's `commands/` and `hooks/` become one file, with a copy of the SDK. Inside aic it uses aic's libraries. */
export async function bundlePlugin(source: string, outfile: string, { withLibraries = false } = {}): Promise<void> {
  const entry = `module.exports = { commands: { ${lazyExports(source, 'commands')} }, ${lazyExports(source, 'hooks')} };`;
  await build({
    ...options,
    stdin: { contents: entry, resolveDir: dirname(source) },
    outfile,
    ...(withLibraries ? standalone : { external: Object.keys(manifest.dependencies) }),
  });
}
