import { basename } from 'node:path';
import type { Grant, Stage } from '../policy/verdict.ts';
import type { Services } from '../registry/services.ts';
import { hasProbeGrant } from './probe-grants.ts';

/** The sockets of aic's own probes, for an argv that is harmless although a model could not run it unasked. */
const OWN_GRANTS: Partial<Record<string, Grant>> = { systemctl: 'systemd', timedatectl: 'systemd', docker: 'docker' };
/** Parsers expect English, and looking at a repository must not take its lock. */
const PROBE_ENV = { LC_ALL: 'C', GIT_OPTIONAL_LOCKS: '0' };

export type FixedVerdict = { stage: Stage } | { refusal: string; grantable: boolean };

/** How a probe's argv may run. aic's own is always confined; a plugin's that is not safe needs the user's grant. */
export async function judgeFixed(
  services: Services,
  argv: string[],
  cwd: string,
  plugin: string | null,
): Promise<FixedVerdict> {
  const streams = { stdout: 'keep', stderr: 'keep' } as const;
  const bare: Stage = {
    argv,
    command: argv,
    env: PROBE_ENV,
    cwd,
    ...streams,
    reads: [],
    grants: [],
    unconfined: false,
  };
  // aic's own programs are handed mounts that may hang, and the classifier would look at them from this process.
  if (plugin === null && argv[0] === process.execPath) return { stage: bare };

  const { classifyArgv } = await import('../policy/classify.ts');
  const { tier, reason, pipelines } = classifyArgv(argv, { ...services, cwd });
  const judged = pipelines[0]?.stages[0];
  if (!judged || tier === 'dangerous') return { refusal: reason, grantable: false };
  if (tier === 'safe' && !judged.unconfined) return { stage: { ...judged, env: { ...judged.env, ...PROBE_ENV } } };
  if (plugin === null) {
    const grant = OWN_GRANTS[basename(argv[0] ?? '')];
    return { stage: { ...bare, grants: grant ? [grant] : [] } };
  }
  // Nothing is known of what such a program needs, so the grant is for running it unconfined.
  if (tier === 'safe' || hasProbeGrant(services, { plugin, argv })) return { stage: { ...bare, unconfined: true } };
  return { refusal: `Plugin ${plugin} needs your one-time grant to run this command.`, grantable: true };
}
