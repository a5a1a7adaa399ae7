import { isatty } from 'node:tty';
import { AicError } from '@aic/plugin-sdk';
import { SYSTEM_PATH } from '../policy/system-path.ts';
import { CANNOT_CONFINE, NOT_FOUND } from '../sandbox/launch-order.ts';
import type { OwnSandbox } from '../sandbox/own-sandbox.ts';
import { planOwnCommand } from '../sandbox/plan-own-command.ts';
import { startConfined } from '../sandbox/start-confined.ts';
import { signalGroup, type Exit, type Started } from '../sandbox/start-process.ts';
import { sandboxSupport } from '../sandbox/support.ts';
import { findProgram } from './find-program.ts';

const ENDING_SIGNALS: readonly NodeJS.Signals[] = ['SIGINT', 'SIGQUIT', 'SIGTERM', 'SIGHUP'];
const OTHER_SIGNALS: readonly NodeJS.Signals[] = ['SIGUSR1', 'SIGUSR2'];

/** Confines a command of the user's own on aic's stdio, with no limit on its time, and returns its exit code. */
export async function runOwnCommand(own: OwnSandbox, argv: readonly [string, ...string[]]): Promise<number> {
  const { context } = own;
  const support = sandboxSupport(context);
  if (!support.mechanism) {
    const options = { hint: support.hint, exitCode: CANNOT_CONFINE };
    throw new AicError('sandbox.unavailable', `The command was not run. ${support.reason}`, options);
  }
  const program = findProgram(argv[0], [context.env.PATH, ...SYSTEM_PATH].join(':'), context.cwd);
  if (program === undefined) {
    const options = { hint: 'Check its name, and your PATH.', exitCode: NOT_FOUND };
    throw new AicError('sandbox.not-found', `${argv[0]}: command not found`, options);
  }

  const { plan, env } = await planOwnCommand(own, argv);
  const terminal = [0, 1, 2].some(isatty);
  const { code, failure } = await forwardingSignals(terminal, () =>
    startConfined(context, support, plan, { program, argv, env, cwd: context.cwd, stdio: [0, 1, 2], terminal }),
  );
  if (failure === undefined) return code;
  throw new AicError('sandbox.not-started', `The command was not run: ${failure}.`, {
    hint:
      code === CANNOT_CONFINE ? 'Run `aic sandbox test`.' : 'Check that it is a program, and that it is not masked.',
    exitCode: code,
  });
}

async function forwardingSignals(terminal: boolean, start: () => Started): Promise<Exit> {
  const received = new Set<NodeJS.Signals>();
  const forward = (signal: NodeJS.Signals): void => {
    received.add(signal);
    if (!terminal) signalGroup(started, signal);
    // A terminal has already sent these two to the command, which shares aic's process group.
    else if (signal !== 'SIGINT' && signal !== 'SIGQUIT') started.child.kill(signal);
  };
  const signals = [...ENDING_SIGNALS, ...OTHER_SIGNALS];
  for (const signal of signals) process.on(signal, forward);
  const started = start();
  const exit = await started.exit;
  for (const signal of signals) process.off(signal, forward);
  if (!terminal && ENDING_SIGNALS.some((signal) => received.has(signal))) signalGroup(started, 'SIGKILL');
  return exit;
}
