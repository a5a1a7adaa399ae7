import { AicError } from '@aic/plugin-sdk';
import { programPath } from '../config/paths.ts';
import { isWithin } from '../policy/real-path.ts';
import { canaries, type Need } from '../sandbox/canaries/canaries.ts';
import { CANARY_VARIABLE, type Targets } from '../sandbox/canaries/targets.ts';
import { withTargets } from '../sandbox/canaries/with-targets.ts';
import { describeGaps, findGaps } from '../sandbox/gaps.ts';
import type { Confinement } from '../sandbox/make-plan.ts';
import type { OwnSandbox } from '../sandbox/own-sandbox.ts';
import { planOwnCommand } from '../sandbox/plan-own-command.ts';
import { startConfined } from '../sandbox/start-confined.ts';
import { startProcess, type Launch, type Started } from '../sandbox/start-process.ts';
import { sandboxSupport, summariseSupport, type Sandbox, type SupportSummary } from '../sandbox/support.ts';
import { runLine } from './run-line.ts';
import type { ReadyStage } from './run-pipeline.ts';

const BOUNDS = { timeoutMs: 30_000, headBytes: 65_536, tailBytes: 0, maxBytes: 65_536 };

type Access = 'allowed' | 'denied';

export interface CanaryResult {
  id: string;
  name: string;
  /** `skip`: it failed with no sandbox too, so its denial proves nothing. */
  status: 'pass' | 'fail' | 'skip';
  expected: Access;
  confined: Access;
  control: Access;
}

export interface SandboxTest extends SupportSummary {
  schema_version: 1;
  ok: boolean;
  checks: CanaryResult[];
  limits: string[];
}

/** Tries every canary twice: with no sandbox, to show that it can get through, and then inside this one. */
export async function testSandbox(own: OwnSandbox, signal: AbortSignal): Promise<SandboxTest> {
  const support = sandboxSupport(own.context);
  const summary = { schema_version: 1, ...summariseSupport(support) } as const;
  if (!support.mechanism) return { ...summary, ok: false, checks: [], limits: [] };

  const { context } = own;
  const env = { ...context.env, [CANARY_VARIABLE]: 'canary' };
  const release = async (
    targets: Targets,
    launch: Pick<Launch, 'env'>,
    start: (launch: Launch) => Started,
  ): Promise<string[]> => {
    const argv = ['node', programPath(context.paths, 'sandbox-canary'), JSON.stringify(targets)];
    const whole = { ...launch, program: process.execPath, argv, cwd: targets.workspace, terminal: false };
    return runCanaries({ stdout: 'keep', stderr: 'keep', start: (stdio) => start({ ...whole, stdio }) }, signal);
  };

  const control = await withTargets(context, (targets) =>
    release(targets, { env: { [CANARY_VARIABLE]: 'canary', TMPDIR: targets.outside } }, startProcess),
  );
  return withTargets(context, async (targets, home) => {
    const staged = { ...context, env, paths: { ...context.paths, home } };
    const confinement = await planOwnCommand({ ...own, context: staged, workspace: targets.workspace }, []);
    const { plan } = confinement;
    const through = await release(targets, confinement, (launch) => startConfined(context, support, plan, launch));
    const granted = grantedNeeds(support, confinement, targets);

    const checks = canaries().map(({ id, name, needs }): CanaryResult => {
      const [expected, confined, unconfined] = [granted[needs], through.includes(id), control.includes(id)];
      const status = confined !== expected ? 'fail' : unconfined ? 'pass' : 'skip';
      return { id, name, status, expected: access(expected), confined: access(confined), control: access(unconfined) };
    });
    const ok = checks.every(({ status }) => status !== 'fail');
    return { ...summary, ok, checks, limits: describeGaps(findGaps(support, plan)) };
  });
}

async function runCanaries(stage: ReadyStage, signal: AbortSignal): Promise<string[]> {
  const pipeline = { join: ';', prepare: () => Promise.resolve([stage]) } as const;
  const { ending, exitCode, stdout, stderr, failures } = await runLine([pipeline], { ...BOUNDS, signal });
  signal.throwIfAborted();
  if (exitCode === 0) return JSON.parse(stdout.head) as string[];
  throw new AicError('sandbox.not-started', `The canaries could not run: ${failures[0] ?? (stderr.head || ending)}`, {
    hint: 'Check that no `deny` covers Node or aic, and that aic is not itself inside a sandbox.',
  });
}

function grantedNeeds(sandbox: Sandbox, { plan, env }: Confinement, targets: Targets): Record<Need, boolean> {
  const gaps = findGaps(sandbox, plan);
  const isWritable = (path: string): boolean => plan.writable.some((folder) => isWithin(path, folder));
  return {
    nothing: true,
    never: false,
    outside: isWritable(targets.outside),
    workspace: isWritable(targets.workspace),
    variable: CANARY_VARIABLE in env,
    tcp: plan.tcp === 'any' || gaps.anyTcpPort,
    udp: plan.udp === 'any' || gaps.anyUdpPort,
    unix: gaps.anyUnixSocket,
    abstract: gaps.anyAbstractSocket,
  };
}

function access(allowed: boolean): Access {
  return allowed ? 'allowed' : 'denied';
}
