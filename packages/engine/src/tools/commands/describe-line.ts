import type { Context } from '../../config/context.ts';
import { programOfStage } from '../../effects/find-program.ts';
import { namesSystemProgram } from '../../policy/system-path.ts';
import type { Pipeline, Stage } from '../../policy/verdict.ts';
import { isWritableWorkspace } from '../../policy/workspace.ts';
import { PROFILE_SUMMARIES } from '../../sandbox/profiles/profiles.ts';
import { escapeWord } from '../approval.ts';
import type { CommandGate } from './command-gate.ts';

const STDERR = { keep: [], stdout: ['2>&1'], discard: ['2>/dev/null'] };

/** For each stage, the argv that will really be started, its folder and its rights. */
export function describeLine(gate: CommandGate, pipelines: readonly Pipeline[], timeoutSecs: number): string[] {
  const stages = pipelines.flatMap(({ join, stages }, line) =>
    stages.flatMap((stage, index) => [
      `${index > 0 ? '|' : line > 0 ? join : '$'} ${commandOf(stage)}`,
      ...programLine(gate.context, stage),
      `    in ${escapeWord(stage.cwd)}`,
      `    ${rightsOf(gate, stage)}`,
    ]),
  );
  return [...stages, `For up to ${timeoutSecs % 60 === 0 ? `${timeoutSecs / 60} min` : `${timeoutSecs} s`}.`];
}

function commandOf({ command, env, stdout, stderr }: Stage): string {
  return [
    ...Object.entries(env).map(([name, value]) => `${escapeWord(name)}=${escapeWord(value)}`),
    ...command.map(escapeWord),
    ...(stdout === 'discard' ? ['>/dev/null'] : []),
    ...STDERR[stderr],
  ].join(' ');
}

/** A familiar name may lead to a project's own file. */
function programLine(context: Context, stage: Stage): string[] {
  const program = programOfStage(context, stage);
  return program === undefined || namesSystemProgram(program) ? [] : [`    which is ${escapeWord(program)}`];
}

function rightsOf({ context, workspace, support, settings }: CommandGate, { grants, unconfined }: Stage): string {
  if (unconfined) return "unconfined: it has all of your rights and your PATH, but none of aic's keys";
  if (!support.mechanism) return 'unconfined, since this host has no sandbox';
  const folders = [...(isWritableWorkspace(workspace, context.paths.home) ? [workspace] : []), ...settings.add_dirs];
  const rights = grants.map((grant) =>
    grant === 'workspace-write'
      ? `${grant} (change files in ${folders.map(escapeWord).join(', ')})`
      : `${grant} (${PROFILE_SUMMARIES[grant]})`,
  );
  return rights.length === 0 ? 'sandboxed: read-only, no network' : `sandboxed, with ${rights.join(' and ')}`;
}
