import { closeSync, readFileSync } from 'node:fs';
import type { Duplex } from 'node:stream';
import type { Context } from '../config/context.ts';
import { programPath } from '../config/paths.ts';
import { startBroker } from './broker/start-broker.ts';
import { CANNOT_CONFINE, LAUNCHER_FDS, LAUNCHER_READY, type LaunchOrder } from './launch-order.ts';
import { guardedPaths, type Plan } from './plan.ts';
import { makeScratchFolder, removeScratchFolder } from './scratch-folder.ts';
import { SANDBOX_EXEC, seatbeltProfile } from './seatbelt.ts';
import { startProcess, type Exit, type Launch, type Started } from './start-process.ts';
import type { Sandbox } from './support.ts';

/**
 * glibc opens a file in /proc when it first shrinks another thread's heap, which V8 can cause at any moment. Between
 * installing its filter and passing the listener to the broker, the launcher would wait for ever on that call.
 */
const LAUNCHER_ENV = { MALLOC_ARENA_MAX: '1' };

/** Starts a program inside the plan. If it cannot be confined it does not start, and its exit says why. */
export function startConfined(context: Context, sandbox: Sandbox, plan: Plan, launch: Launch): Started {
  const scratch = makeScratchFolder(context);
  const withScratch = { ...launch, env: { ...launch.env, ...(scratch && { TMPDIR: scratch }) } };
  const { child, exit } =
    sandbox.mechanism === 'landlock'
      ? startLauncher(context, withScratch, { plan, scratch, abi: sandbox.abi })
      : startSandboxExec(withScratch, seatbeltProfile(plan, scratch, launch.terminal));
  return { child, exit: scratch ? exit.finally(() => removeScratchFolder(context, scratch)) : exit };
}

function startSandboxExec(launch: Launch, profile: string): Started {
  const argv = [SANDBOX_EXEC, '-p', profile, launch.program, ...launch.argv.slice(1)];
  return startProcess({ ...launch, program: SANDBOX_EXEC, argv });
}

function startLauncher(
  context: Context,
  launch: Launch,
  rules: Pick<LaunchOrder, 'plan' | 'scratch' | 'abi'>,
): Started {
  const { plan, scratch } = rules;
  const writable = [...plan.writable, ...(scratch ? [scratch] : [])];
  const broker = plan.writable.length > 0 ? startBroker(context, writable, guardedPaths(plan)) : undefined;
  const launcher = programPath(context.paths, 'sandbox-launcher');
  // The command's environment travels in the order: NODE_OPTIONS or LD_PRELOAD would act before the sandbox does.
  const node = { program: process.execPath, argv: ['node', launcher, loadedKoffi()], env: LAUNCHER_ENV };
  const { child, exit } = startProcess({ ...launch, ...node }, [
    'pipe',
    'pipe',
    ...(broker ? [broker.launcherEnd] : []),
  ]);
  if (broker) closeSync(broker.launcherEnd);

  const { program, argv, env, terminal } = launch;
  const order: LaunchOrder = { program, argv, env, terminal, ...rules };
  const channel = (fd: number): Duplex => (child.stdio[fd] as Duplex).on('error', () => undefined);
  channel(LAUNCHER_FDS.order).end(JSON.stringify(order));
  const report = readReport(channel(LAUNCHER_FDS.report));

  const settle = async (ended: Exit): Promise<Exit> => {
    broker?.stop();
    if (ended.failure) return { ...ended, code: CANNOT_CONFINE };
    const text = await report;
    if (text.startsWith(LAUNCHER_READY)) return { ...ended, failure: text.slice(LAUNCHER_READY.length) || undefined };
    // A launcher that was killed has nothing to explain.
    if (child.signalCode) return ended;
    return { code: CANNOT_CONFINE, failure: text || 'the launcher ended before the sandbox was in place' };
  };
  return { child, exit: exit.then(settle) };
}

/** Asking for the host's sandbox has loaded it. The path holds even if an update has replaced the file since. */
function loadedKoffi(): string {
  return /^[^/\n]*(\/.*\/koffi\.node)/m.exec(readFileSync('/proc/self/maps', 'utf8'))?.[1] ?? '';
}

function readReport(stream: Duplex): Promise<string> {
  let text = '';
  stream.setEncoding('utf8').on('data', (chunk: string) => (text += chunk));
  return new Promise((resolve) => stream.on('close', () => resolve(text)));
}
