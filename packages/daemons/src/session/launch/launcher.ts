import type { ShellCommand } from './shell-command.ts';

const SCRIPT = `
  PATH=$PATH:/usr/bin:/bin stty "$1" 2>/dev/null
  [ -z "$2" ] || ulimit -S -n "$2" 2>/dev/null
  shift 2
  export AIC_SESSION_TTY="$(PATH=$PATH:/usr/bin:/bin; exec tty)"
  exec "$@"`;

/** Variables that sh would drop or reset on the way, exported bash functions among them. */
const FRAGILE = /\W|^(?:IFS|OPTIND|PS[1-4])$/;

/**
 * Puts a step before the shell, to do what can only be done on the new terminal and must be done before the shell
 * starts: give it the settings of the user's terminal (from `stty -g`), and tell the hooks its name.
 */
export function launcher({ argv, env }: ShellCommand, terminalSettings: string, fileLimit = ''): ShellCommand {
  const fragile = Object.entries(env).flatMap(([name, value]) =>
    value !== undefined && FRAGILE.test(name) ? [`${name}=${value}`] : [],
  );
  const restore = fragile.length > 0 ? ['/usr/bin/env', ...fragile] : [];
  return { argv: ['/bin/sh', '-c', SCRIPT, 'aic-session', terminalSettings, fileLimit, ...restore, ...argv], env };
}
