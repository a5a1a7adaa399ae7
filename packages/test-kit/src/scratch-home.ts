import { chmodSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { resolvePaths, type Paths } from '@aic/engine/config/paths';

export const checkout = resolve(fileURLToPath(import.meta.url), '../../../..');

export interface ScratchHome {
  /** Holds `home/`, `run/` and `work/`. */
  root: string;
  home: string;
  /** An empty working folder. */
  cwd: string;
  /** A whole environment, with nothing of the real user's but PATH. */
  env: Record<string, string>;
  paths: Paths;
  /** Writes a file, relative to `cwd` unless absolute, and returns its path. */
  write(path: string, content: string | Uint8Array, mode?: number): string;
  writeConfig(toml: string): void;
}

const made: string[] = [];

export function removeScratchHomes(): void {
  for (const folder of made.splice(0)) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}

/** A home that is removed after the tests of its file, or when the process ends. */
export function scratchHome(extraEnv: Record<string, string> = {}): ScratchHome {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'aic-')));
  made.push(root);
  if (!process.listeners('exit').includes(removeScratchHomes)) process.once('exit', removeScratchHomes);
  const [home, run, cwd] = [join(root, 'home'), join(root, 'run'), join(root, 'work')];
  for (const folder of [home, run, cwd]) mkdirSync(folder, { mode: 0o700 });

  const env = { HOME: home, XDG_RUNTIME_DIR: run, PATH: process.env.PATH ?? '', LANG: 'C.UTF-8', ...extraEnv };
  const paths = resolvePaths(env, checkout);
  const write = (path: string, content: string | Uint8Array, mode = 0o644): string => {
    const file = resolve(cwd, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
    chmodSync(file, mode);
    return file;
  };
  return { root, home, cwd, env, paths, write, writeConfig: (toml) => void write(paths.configFile, toml, 0o600) };
}
