import { basename } from 'node:path';
import { classifyArgv } from '../policy/classify.ts';
import type { Grant, Stage } from '../policy/verdict.ts';
import type { Services } from '../registry/services.ts';
import { hasProbeGrant } from './probe-grants.ts';

/** The sockets of aic's own probes, for an argv that is harmless although a model could not run it unasked. */
const OWN_GRANTS: Partial<Record<string, Grant>> = { systemctl: 'systemd', timedatectl: 'systemd', docker: 'docker' };
/** Parsers expect English, and looking at a repository must not take its lock. */
const PROBE_ENV = { LC_ALL: 'C', GIT_OPTIONAL_LOCKS: '0' };

export type FixedVerdict = { stage: Stage } | { refusal: string; grantable: boolean };

/** How a probe's argv may run. aic's own is always confined; a plugin's that is not safe needs the user's grant. */
export function judgeFixed(
  services: Services,
  argv: readonly string[],
  cwd: string,
  plugin: string | null,
): FixedVerdict {
  // The user's own folder is not looked at, because it may be on a mount that hangs.
  const { tier, reason, pipelines } = classifyArgv(argv, { ...services, cwd });
  const judged = pipelines[0]?.stages[0];
  if (!judged || tier === 'dangerous') return { refusal: reason, grantable: false };

  const asWritten = { ...judged, command: [...argv], env: PROBE_ENV };
  if (tier === 'safe' && !judged.unconfined) return { stage: { ...judged, env: { ...judged.env, ...PROBE_ENV } } };
  if (plugin === null) {
    const grant = OWN_GRANTS[basename(argv[0] ?? '')];
    return { stage: { ...asWritten, grants: grant ? [grant] : [], unconfined: false } };
  }
  // Nothing is known of what such a program needs, so the grant is for running it unconfined.
  if (tier === 'safe' || hasProbeGrant(services, { plugin, argv }))
    return { stage: { ...asWritten, unconfined: true } };
  return { refusal: `Plugin ${plugin} needs your one-time grant to run this command.`, grantable: true };
}
