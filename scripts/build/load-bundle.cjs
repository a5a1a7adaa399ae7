// Shipped in dist/. Runs a program's bundle with a V8 code cache, which spares parsing it at every start.
const fs = require('node:fs');
const path = require('node:path');
const { Script } = require('node:vm');

// A process loads one bundle.
let bundle, shippedCache, script;

/** The shipped cache fits only the V8 that built it. Any other gets one of its own in the user's cache folder. */
function userCache(buildId) {
  const folder = process.env.XDG_CACHE_HOME || path.join(require('node:os').homedir(), '.cache');
  return path.join(folder, 'aic', 'code', `${buildId}-${process.versions.v8}-${process.arch}`);
}

function compileWith(source, cacheFile, ownerMustBeUs) {
  try {
    // A cache is code. Under sudo, HOME may still be that of a user whom root has no reason to trust.
    if (ownerMustBeUs && fs.statSync(cacheFile).uid !== process.getuid()) return undefined;
    const compiled = new Script(source, { filename: bundle, cachedData: fs.readFileSync(cacheFile) });
    return compiled.cachedDataRejected ? undefined : compiled;
  } catch {
    return undefined;
  }
}

function saveCache(file = shippedCache) {
  const temporary = `${file}.${process.pid}`;
  fs.writeFileSync(temporary, script.createCachedData(), { flag: 'wx', mode: 0o644 });
  fs.renameSync(temporary, file);
}

function saveUserCache(file) {
  try {
    if (fs.statSync(require('node:os').homedir()).uid !== process.getuid()) return;
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    saveCache(file);
  } catch {
    // aic must run on a full or read-only disk, and does so a little slower.
    fs.rm(`${file}.${process.pid}`, () => {});
  }
}

function compileCached(name, buildId) {
  bundle = path.join(__dirname, `${name}.bundle.cjs`);
  // All of a cache is loaded, used or not, so the chat's code is kept out of the one that explanations start with.
  const variant = process.argv[2] === 'chat' ? '-chat' : '';
  shippedCache = path.join(__dirname, `${name}${variant}.cache`);
  const source = fs.readFileSync(bundle, 'latin1');
  const cached = compileWith(source, shippedCache, false) ?? compileWith(source, userCache(buildId + variant), true);
  if (!cached && fs.existsSync(shippedCache)) process.once('exit', () => saveUserCache(userCache(buildId + variant)));
  return cached ?? new Script(source, { filename: bundle });
}

function compileReadable(name) {
  bundle = path.join(__dirname, `${name}.debug.cjs`);
  return new Script(fs.readFileSync(bundle, 'utf8'), { filename: bundle });
}

function loadBundle(name, buildId) {
  script = process.env.AIC_DEBUG ? compileReadable(name) : compileCached(name, buildId);
  const loaded = { exports: {} };
  script.runInThisContext()(loaded, loaded.exports, require, bundle, __dirname, (url) => import(url));
  return loaded.exports;
}

module.exports = { loadBundle, saveCache };
