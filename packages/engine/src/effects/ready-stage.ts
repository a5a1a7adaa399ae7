import type { Context } from '../config/context.ts';
import type { Stage } from '../policy/verdict.ts';
import { unconfinedEnvironment, withoutOwnKeys } from '../sandbox/environment.ts';
import { NOT_FOUND } from '../sandbox/launch-order.ts';
import { makePlan, type PlanRequest } from '../sandbox/make-plan.ts';
import { startConfined } from '../sandbox/start-confined.ts';
import { startProcess } from '../sandbox/start-process.ts';
import type { Support } from '../sandbox/support.ts';
import { programOfStage } from './find-program.ts';
import type { ReadyStage } from './run-pipeline.ts';

/** Plans a stage that the gate has let through. With no sandbox on the host, that includes running it bare. */
export async function readyStage(
  context: Context,
  support: Support,
  stage: Stage,
  request: PlanRequest,
): Promise<ReadyStage> {
  const { command: argv, cwd, stdout, stderr } = stage;
  const program = programOfStage(context, stage);
  if (program === undefined) {
    return { stdout, stderr, start: () => ({ code: NOT_FOUND, failure: notFound(context, stage) }) };
  }

  const confinement = stage.unconfined ? undefined : await makePlan(context, request);
  const env = { ...withoutOwnKeys(context, confinement?.env ?? unconfinedEnvironment(context)), ...stage.env };
  const launch = { program, argv, env, cwd, terminal: false };
  return {
    stdout,
    stderr,
    start: (stdio) =>
      confinement && support.mechanism
        ? startConfined(context, support, confinement.plan, { ...launch, stdio })
        : startProcess({ ...launch, stdio }),
  };
}

/** A model that hears only "not found" of a program that the user does have would diagnose that. */
function notFound(context: Context, stage: Stage): string {
  const name = stage.command[0] ?? '';
  const users = programOfStage(context, { ...stage, unconfined: true });
  return users === undefined
    ? `${name}: command not found`
    : `${name} is installed at ${users}, but a sandboxed command is looked for only in the system's folders.`;
}
