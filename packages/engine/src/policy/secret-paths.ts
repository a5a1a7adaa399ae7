import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Context } from '../config/context.ts';
import { absolutePath, isWithin, realPath } from './real-path.ts';
import { words } from './rule.ts';
import { HOME_SECRETS, SECRET_PLACE, SECRET_NAME, SYSTEM_SECRETS } from './secret-list.ts';
import { findWorkspace } from './workspace.ts';

const HOME_PARENTS = ['/home', '/Users'];
/** Searched every day, and the one secret that each may hold is masked by the sandbox. */
const MOSTLY_PUBLIC = /^\/etc\/(?:apt|mysql|security)$/;
const OTHER_HOME = /^\/(?:root|var\/root|(?:home|users)\/[^/]+)(?=\/|$)/;

/** Whether a file or folder is masked for its name alone. */
export function isSecretName(name: string): boolean {
  // A folder of this name is usually source code, so only the last name of a path is tested for it.
  return SECRET_NAME.test(name) || name.toLowerCase() === 'credentials';
}

/** Every path that is masked for where it is, in each user's home too. They need not exist, and may be links. */
export function maskedPaths(context: Context): string[] {
  const homes = [context.paths.home, '/root', ...HOME_PARENTS.flatMap(foldersIn)];
  return [...new Set([...fixedSecrets(context), ...homes.flatMap(secretsOfHome)])];
}

/** Whether reading `path`, taken from `context.cwd`, would read a secret: as it is written, or where its links lead. */
export function isSecretPath(path: string, context: Context): boolean {
  return new SecretPaths(context).has(absolutePath(path, context.cwd));
}

/** For many questions about one moment. Case is ignored, as it is by the file systems of macOS. */
export class SecretPaths {
  readonly places: ReadonlySet<string>;
  readonly #home: string;

  constructor(context: Context) {
    const { home } = context.paths;
    const realHome = realPath(home);
    const places = [...fixedSecrets(context), ...secretsOfHome(home)];
    const behindLink = places
      .filter((place) => isWithin(place, home))
      .map((place) => realHome + place.slice(home.length));
    this.places = new Set([...places, ...behindLink].map(comparable));
    this.#home = comparable(home).replace(/\/$/, '');
  }

  /** Takes an absolute path. */
  has(path: string): boolean {
    return this.#forms(path).some((form) => this.#isPlace(form) || hasSecretName(form));
  }

  /** Whether the path is secret for where it is, whatever its own name. */
  hasPlace(path: string): boolean {
    return this.#forms(path).some((form) => this.#isPlace(form));
  }

  /** Whether a folder is known to have secrets somewhere below it, as `/etc` and a home have. */
  liesBelow(folder: string): boolean {
    return this.#forms(folder).some(
      (form) =>
        /^\/(?:home|users|proc(?:\/(?:\d+|self)(?:\/task(?:\/\d+)?)?)?|dev)$/.test(form) ||
        (!MOSTLY_PUBLIC.test(form) && [...this.places].some((place) => isWithin(place, form))),
    );
  }

  #forms(path: string): string[] {
    return [resolve(path), realPath(path)]
      .map(comparable)
      .flatMap((form) => [form, form.replace(OTHER_HOME, () => this.#home)]);
  }

  #isPlace(form: string): boolean {
    for (let end = form.length; end > 0; end = form.lastIndexOf('/', end - 1)) {
      if (this.places.has(form.slice(0, end))) return true;
    }
    return SECRET_PLACE.test(form);
  }
}

function hasSecretName(path: string): boolean {
  const names = path.split('/');
  return isSecretName(names.pop() ?? '') || names.some((name) => name.startsWith('.') && SECRET_NAME.test(name));
}

/** Another process's root is a whole file system, whether or not its link can be read. */
function comparable(path: string): string {
  return path.toLowerCase().replace(/^(?:\/proc\/[^/]+(?:\/task\/[^/]+)?\/root)+(?=\/|$)|^\/private(?=\/)/, '') || '/';
}

function fixedSecrets({ paths, env, config, cwd }: Context): string[] {
  const named = [
    env.KUBECONFIG?.split(':'),
    env.HISTFILE,
    env.AWS_SHARED_CREDENTIALS_FILE,
    env.GOOGLE_APPLICATION_CREDENTIALS,
  ];
  const configured = (config.policy?.secret_paths ?? []).map((path) =>
    resolve(
      findWorkspace(cwd),
      path.replace(/^~(?=\/|$)/, () => paths.home),
    ),
  );
  return [
    ...words(SYSTEM_SECRETS),
    ...ownFolders(paths),
    ...named.flat().filter((path): path is string => path?.startsWith('/') === true && path !== '/dev/null'),
    ...configured,
  ];
}

function ownFolders(paths: Context['paths']): string[] {
  return [paths.configDir, paths.state, paths.cache, paths.data, ...paths.runtimeCandidates];
}

function secretsOfHome(home: string): string[] {
  return words(HOME_SECRETS).map((path) => `${home === '/' ? '' : home}/${path}`);
}

function foldersIn(parent: string): string[] {
  try {
    return readdirSync(parent).map((name) => join(parent, name));
  } catch {
    return [];
  }
}
