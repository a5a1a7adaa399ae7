import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';

export type Environment = Readonly<Record<string, string | undefined>>;

export interface Paths {
  home: string;
  /** The installed package: `bin/` and `dist/` are below it. */
  install: string;
  configDir: string;
  configFile: string;
  /** `~/.aic`: hooks, incidents, snapshots and bundles. */
  data: string;
  /** `~/.local/share/aic`: code that aic runs, such as installed plugins. */
  share: string;
  state: string;
  cache: string;
  /** Where this process puts sockets and other files that need not outlive a boot. */
  runtime: string;
  /** Where another process may have put them, `runtime` first: cron and a login do not share an environment. */
  runtimeCandidates: string[];
}

export function resolvePaths(env: Environment, install: string): Paths {
  const home = env.HOME || homedir();
  // The XDG specification has relative values ignored.
  const xdg = (name: string): string | undefined => (isAbsolute(env[name] ?? '') ? env[name] : undefined);
  const configDir = join(xdg('XDG_CONFIG_HOME') ?? join(home, '.config'), 'aic');
  const runtimeCandidates = runtimeFolders(xdg('XDG_RUNTIME_DIR'));
  return {
    home,
    install,
    configDir,
    configFile: join(configDir, 'config.toml'),
    data: join(home, '.aic'),
    share: join(xdg('XDG_DATA_HOME') ?? join(home, '.local/share'), 'aic'),
    state: join(xdg('XDG_STATE_HOME') ?? join(home, '.local/state'), 'aic'),
    cache: join(xdg('XDG_CACHE_HOME') ?? join(home, '.cache'), 'aic'),
    runtime: runtimeCandidates[0],
    runtimeCandidates,
  };
}

function runtimeFolders(base: string | undefined): [string, ...string[]] {
  const uid = process.getuid?.() ?? 0;
  const [ofLogin, inTmp] = [`/run/user/${uid}/aic`, `/tmp/aic-${uid}`];
  if (base === undefined) return [inTmp, ofLogin];
  const chosen = join(base, 'aic');
  return chosen === ofLogin ? [ofLogin, inTmp] : [chosen];
}

/** The built form of `NAME.program.ts`, to be run by Node as a process of its own. */
export function programPath(paths: Paths, name: string): string {
  return join(paths.install, 'dist', `${name}.cjs`);
}
