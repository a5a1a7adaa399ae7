import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';
import type { ExecOptions, ExecResult } from '@aic/plugin-sdk';
import type { Stage } from '../policy/verdict.ts';
import type { Services } from '../registry/services.ts';
import { resolveSettings } from '../sandbox/settings.ts';
import { programOfStage } from './find-program.ts';
import { judgeFixed } from './judge-fixed.ts';
import type { LineResult } from './run-line.ts';
import type { ReadyStage } from './run-pipeline.ts';

const DEFAULT_TIMEOUT_MS = 15_000;
const DEFAULT_MAX_BYTES = 4 * 1024 * 1024;

export interface FixedOptions extends ExecOptions {
  /** It is also ended, and left behind if need be, once it has written a NUL byte. */
  endsAtNul?: boolean;
  /** `/` unless given: the user's own folder may be deleted, or on a mount that hangs. */
  cwd?: string;
  /** The plugin whose probe this is. Absent or null for aic's own. */
  plugin?: string | null;
}

export interface FixedResult extends ExecResult {
  /** It was denied for want of the user's yes: ask, call `saveProbeGrant` and run it again. */
  needsGrant?: true;
}

/** Runs a probe's fixed argv through the gate: confined where the host has a sandbox, and all the same where not. */
export async function runFixed(
  services: Services,
  argv: readonly string[],
  options: FixedOptions = {},
): Promise<FixedResult> {
  const { cwd = '/', plugin = null } = options;
  if (!programOfStage(services, { command: [...argv], cwd, unconfined: plugin !== null })) {
    return notRun('unavailable', `${argv[0] ?? ''} is not installed.`);
  }
  const corr = randomUUID();
  const verdict = await judgeFixed(services, [...argv], cwd, plugin);
  if ('refusal' in verdict) {
    await services.audit.tryRecord('probe_command_blocked', { argv, corr, cwd, plugin, reason: verdict.refusal });
    return { ...notRun('denied', verdict.refusal), ...(verdict.grantable && { needsGrant: true }) };
  }

  const { stage } = verdict;
  await services.audit.tryRecord('probe_command', { argv, corr, cwd, plugin, unconfined: stage.unconfined });
  const line = await runStage(services, stage, options);
  const result = resultOf(line);
  await services.audit.tryRecord('probe_command_finished', { corr, status: result.status, exit_code: line.exitCode });
  options.signal?.throwIfAborted();
  return result;
}

async function runStage(services: Services, stage: Stage, options: FixedOptions): Promise<LineResult> {
  const { timeoutMs = DEFAULT_TIMEOUT_MS, maxBytes = DEFAULT_MAX_BYTES, signal, endsAtNul } = options;
  const [{ runLine }, { readyStage }, { sandboxSupport }] = await Promise.all([
    import('./run-line.ts'),
    import('./ready-stage.ts'),
    import('../sandbox/support.ts'),
  ]);
  // A fixed argv reads no file of a stranger's choosing, so no folder is scanned for secret names.
  const settings = resolveSettings(services, { enable: stage.grants, deny: services.config.sandbox?.deny }, stage.cwd);
  const request = { workspace: stage.cwd, settings, secrets: [] };
  // The program does not run in the user's folder, which a relative path starts from.
  const kubeconfigs = services.env.KUBECONFIG?.split(':').map((file) => file && resolve(services.cwd, file));
  const env = { ...services.env, KUBECONFIG: kubeconfigs?.join(':') };
  const prepare = async (): Promise<ReadyStage[]> => [
    await readyStage({ ...services, env, cwd: stage.cwd }, sandboxSupport(services), stage, request),
  ];
  return runLine([{ join: ';', prepare }], {
    timeoutMs,
    signal,
    endsAtNul,
    maxBytes,
    headBytes: maxBytes,
    tailBytes: 0,
  });
}

function resultOf({ ending, exitCode, stdout, stderr, failures }: LineResult): FixedResult {
  const truncated = stdout.omittedBytes + stderr.omittedBytes > 0;
  const failed = /permission denied|access denied|operation not permitted/i.test(stderr.head) ? 'denied' : 'error';
  return {
    status: ending === 'timeout' ? 'timeout' : exitCode === 0 || stdout.omittedBytes > 0 ? 'ok' : failed,
    exitCode,
    stdout: stdout.head,
    stderr: stderr.head + failures.join('\n'),
    truncated,
  };
}

function notRun(status: FixedResult['status'], reason: string): FixedResult {
  return { status, exitCode: null, stdout: '', stderr: reason, truncated: false };
}
