import type { Context } from '@aic/engine/config/context';
import { findProgram } from '@aic/engine/effects/find-program';
import { runLine } from '@aic/engine/effects/run-line';
import type { ReadyStage } from '@aic/engine/effects/run-pipeline';
import { SYSTEM_PATH } from '@aic/engine/policy/system-path';
import { ownSandbox, type SandboxRequest } from '@aic/engine/sandbox/own-sandbox';
import { planOwnCommand } from '@aic/engine/sandbox/plan-own-command';
import { startConfined } from '@aic/engine/sandbox/start-confined';
import { startProcess, type Launch, type Started } from '@aic/engine/sandbox/start-process';
import { sandboxSupport } from '@aic/engine/sandbox/support';
import { needs } from './needs.ts';

const BOUNDS = { timeoutMs: 25_000, headBytes: 2 ** 22, tailBytes: 0, maxBytes: 2 ** 22 };

export interface Ran {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** This kernel's Landlock level; 0 for none. */
export function landlockAbi(): number {
  const support = sandboxSupport({ env: {} });
  return support.mechanism === 'landlock' ? support.abi : 0;
}

export function needsLandlock(test: { skip(): never }): void {
  needs(test, 'a kernel with Landlock', landlockAbi() > 0);
}

/** Runs any argv in the sandbox, with the classifier out of the way. `meanwhile` comes between the plan and the start. */
export async function runConfined(
  context: Context,
  argv: string[],
  request: SandboxRequest = {},
  meanwhile?: () => void,
): Promise<Ran> {
  const support = sandboxSupport(context);
  if (!support.mechanism) throw new Error(support.reason);
  const { plan, env } = await planOwnCommand(await ownSandbox(context, request), argv);
  meanwhile?.();
  return run(context, argv, (launch) => startConfined(context, support, plan, { ...launch, env }));
}

/** The control for `runConfined`. */
export function runUnconfined(context: Context, argv: string[]): Promise<Ran> {
  return run(context, argv, startProcess);
}

async function run({ cwd, env }: Context, argv: string[], start: (launch: Launch) => Started): Promise<Ran> {
  const program = findProgram(argv[0] ?? '', SYSTEM_PATH.join(':'), cwd) ?? '/not-installed';
  const launch = { program, argv, cwd, env: env as Record<string, string>, terminal: false };
  const stage: ReadyStage = { stdout: 'keep', stderr: 'keep', start: (stdio) => start({ ...launch, stdio }) };
  const result = await runLine([{ join: ';', prepare: () => Promise.resolve([stage]) }], BOUNDS);
  return { code: result.exitCode, stdout: result.stdout.head, stderr: result.stderr.head + result.failures.join('\n') };
}
