import type { Context } from '../config/context.ts';
import type { Environment } from '../config/paths.ts';
import { isTable } from '../config/toml-keys.ts';
import { SYSTEM_PATH } from '../policy/system-path.ts';
import { PROXY_VARIABLES } from './profiles/profile.ts';

const BASICS = ['HOME', 'USER', 'LOGNAME', 'LANG', 'LANGUAGE', 'LC_*', 'TZ', 'XDG_CONFIG_HOME'];

/** What the user's own session and toolchains need, for a command that was approved to run unconfined. */
const SESSION = `
  PATH SHELL TMPDIR CI XDG_* DBUS_SESSION_BUS_ADDRESS SSH_AUTH_SOCK GNUPGHOME EMAIL GIT_* DOCKER_* COMPOSE_*
  CONTAINER_HOST KUBECONFIG AWS_PROFILE AWS_REGION SSL_CERT_* CURL_CA_BUNDLE NODE_* NVM_* npm_config_* NPM_CONFIG_*
  PNPM_HOME VOLTA_HOME ASDF_* MISE_* PYTHON* PYENV_* VIRTUAL_ENV CONDA_* PIP_* GOPATH GOROOT GOFLAGS GOPROXY GOCACHE
  GOMODCACHE CARGO_* RUSTUP_* RUSTFLAGS JAVA_HOME GRADLE_USER_HOME MAVEN_OPTS GEM_* RBENV_* DOTNET_ROOT CC CXX CFLAGS
  CXXFLAGS LDFLAGS PKG_CONFIG_PATH LD_LIBRARY_PATH`;
const SECRET_VARIABLE = /TOKEN|SECRET|PASSW|CREDENTIAL|_AUTH$|API_?KEY/i;

/** Nothing waits for a pager or a password, since nobody is there to answer. */
const UNATTENDED = { PAGER: 'cat', GIT_PAGER: 'cat', SYSTEMD_PAGER: 'cat', GIT_TERMINAL_PROMPT: '0' };

export function confinedEnvironment({ env }: Context): Record<string, string> {
  return { ...pickVariables(env, BASICS), PATH: SYSTEM_PATH.join(':'), ...UNATTENDED };
}

export function unconfinedEnvironment(context: Context): Record<string, string> {
  const session = pickVariables(context.env, [...SESSION.trim().split(/\s+/), ...PROXY_VARIABLES]);
  const harmless = Object.entries(session).filter(([name]) => !SECRET_VARIABLE.test(name));
  const passed = pickVariables(context.env, context.config.sandbox?.env_pass ?? []);
  return { ...confinedEnvironment(context), ...Object.fromEntries(harmless), ...passed, ...UNATTENDED };
}

/** A name that ends in `*` stands for all that start with the rest. */
export function pickVariables(env: Environment, names: readonly string[]): Record<string, string> {
  const picked = Object.entries(env).filter(([name]) =>
    names.some((wanted) => (wanted.endsWith('*') ? name.startsWith(wanted.slice(0, -1)) : name === wanted)),
  );
  return Object.fromEntries(picked.filter((entry): entry is [string, string] => entry[1] !== undefined));
}

/** Removes aic's own variables, and those that its config takes a secret from, whichever list let them in. */
export function withoutOwnKeys({ config }: Context, env: Record<string, string>): Record<string, string> {
  const keys = referencedVariables(config);
  return Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith('AIC_') && !keys.includes(name)));
}

/** The names of the variables that a config takes secrets from. */
export function referencedVariables(value: unknown): string[] {
  if (typeof value === 'string') return value.startsWith('env:') ? [value.slice('env:'.length)] : [];
  return isTable(value) ? Object.values(value).flatMap(referencedVariables) : [];
}
