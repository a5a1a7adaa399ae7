import { readyStage } from '../../effects/ready-stage.ts';
import { runLine, type LineResult } from '../../effects/run-line.ts';
import type { ReadyStage } from '../../effects/run-pipeline.ts';
import type { Pipeline, Read, Stage } from '../../policy/verdict.ts';
import { CANNOT_CONFINE } from '../../sandbox/launch-order.ts';
import { QUICK_SCAN, scanSecretNames } from '../../sandbox/scan-secret-names.ts';
import type { RawOutcome } from '../action.ts';
import { rawBounds } from '../present.ts';
import type { CommandGate } from './command-gate.ts';
import { sandboxNotes } from './sandbox-notes.ts';

/** A reader that has written this much is not going to stop. */
const MAX_MIB = 64;

interface Execution {
  timeoutSecs: number;
  signal: AbortSignal;
  /** What was found below the folders that the line reads whole. */
  secrets: readonly string[];
}

/** Runs an approved line, each stage with its own grants. A stage that fails confined is never tried again without. */
export async function executeLine(
  gate: CommandGate,
  pipelines: readonly Pipeline[],
  { timeoutSecs, signal, secrets }: Execution,
): Promise<RawOutcome> {
  const stages = pipelines.flatMap((pipeline) => pipeline.stages);
  const planned = pipelines.map(({ join, stages }) => ({ join, prepare: () => readyStages(gate, stages, secrets) }));
  const maxBytes = stages.some(({ unconfined }) => unconfined) ? Infinity : MAX_MIB * 1024 * 1024;
  const bounds = { ...rawBounds(gate.context.config), maxBytes, timeoutMs: timeoutSecs * 1000, signal };
  const result = await runLine(planned, bounds);

  const { ending, exitCode, failures, stdout, stderr } = result;
  const unstarted = exitCode === CANNOT_CONFINE && failures.length > 0;
  return {
    status: ending === 'timeout' ? 'timeout' : unstarted ? 'error' : 'ok',
    exitCode,
    notes: [
      endingNote(result, timeoutSecs),
      ...failures,
      ...(gate.support.mechanism ? sandboxNotes(stages, result, secrets) : []),
    ],
    output: stdout,
    errorOutput: stderr,
  };
}

function readyStages(
  { context, workspace, support, settings }: CommandGate,
  stages: readonly Stage[],
  known: readonly string[],
): Promise<ReadyStage[]> {
  const confined = stages.filter(({ unconfined }) => !unconfined);
  const roots = confined.flatMap((stage) => [workspace, ...settings.add_dirs, ...pathsRead(stage, 'content')]);
  const secrets = [...known, ...scanSecretNames(roots, QUICK_SCAN).secrets];
  return Promise.all(
    stages.map((stage) => {
      const writes = stage.grants.includes('workspace-write');
      const own = { ...settings, enable: stage.grants, add_dirs: writes ? settings.add_dirs : [] };
      const request = { workspace, settings: own, secrets, unmasked: pathsRead(stage, 'certificate') };
      return readyStage(context, support, stage, request);
    }),
  );
}

function pathsRead({ reads }: Stage, access: Read['access']): string[] {
  return reads.filter((read) => read.access === access).map(({ path }) => path);
}

function endingNote({ ending, exitCode }: LineResult, timeoutSecs: number): string {
  return {
    exited: `Exit code ${String(exitCode)}.`,
    timeout: `Stopped after ${timeoutSecs} s. What it wrote until then follows.`,
    overflow: `Stopped after ${MAX_MIB} MiB of output. Ask for less.`,
    aborted: 'Stopped by the user.',
  }[ending];
}
