import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { CommandRequest } from '@aic/plugin-sdk';
import { MAX_COMMAND_SECS } from '../../config/sections/limits.ts';
import { classify } from '../../policy/classify.ts';
import type { Grant, Stage } from '../../policy/verdict.ts';
import { DEEP_SCAN, scanSecretNames } from '../../sandbox/scan-secret-names.ts';
import type { Action } from '../action.ts';
import type { CommandGate } from './command-gate.ts';
import { describeLine } from './describe-line.ts';
import { executeLine } from './execute-line.ts';

const DEFAULT_SECS = 15;
const UNCONFINED_SECS = 600;
/** Each reaches a daemon that can do anything, where only the classifier stands between a read and a change. */
const ONCE_PER_CHAT: readonly Grant[] = ['docker', 'kubectl'];

/** Classifies a line and plans its grants. `restored`: an alias in it was turned back into its value. */
export function commandAction(gate: CommandGate, request: CommandRequest, restored: boolean): Action {
  const { context, support, granted } = gate;
  const cwd = resolve(
    context.cwd,
    (request.cwd ?? '').replace(/^~(?=\/|$)/, () => context.paths.home),
  );
  const { tier, reason, ruleId, pipelines } = classify(request.line, context, cwd);
  const refusal = refusalOf(tier, reason, cwd);

  const stages = refusal ? [] : pipelines.flatMap((pipeline) => pipeline.stages);
  const confined = stages.filter((stage) => !stage.unconfined);
  const unconfined = confined.length < stages.length;
  const grants = [...new Set(confined.flatMap((stage) => stage.grants))];
  const sends = unconfined || grants.includes('network') || grants.includes('kubectl');
  const deepScan = scanSecretNames(recursiveReads(confined), DEEP_SCAN);
  const timeoutSecs = unconfined
    ? UNCONFINED_SECS
    : Math.min(request.timeoutSecs ?? context.config.limits?.seconds_per_command ?? DEFAULT_SECS, MAX_COMMAND_SECS);
  const ungranted = (): Grant[] => grants.filter((grant) => ONCE_PER_CHAT.includes(grant) && !granted.has(grant));

  return {
    kind: 'run_command',
    tier,
    facts: { command: request.line, cwd, rule: ruleId, grants, unconfined: unconfined || !support.mechanism },
    refusal,
    changes: unconfined || grants.includes('workspace-write') || (tier === 'confirm' && grants.includes('network')),
    reasonsToAsk: () => [
      ...(tier === 'confirm' ? [reason] : []),
      ...ungranted().map((grant) => `A yes lets the model run read-only ${grant} commands for the rest of this chat.`),
      ...(restored && sends ? ['It could send out real values that the model knows only by their aliases.'] : []),
      ...(deepScan.complete ? [] : ['It reads a folder too large to search for secret files, so some may be read.']),
      ...(support.mechanism || confined.length === 0 ? [] : [support.reason]),
    ],
    describe: () => describeLine(gate, pipelines, timeoutSecs),
    accept: () => ungranted().forEach((grant) => granted.add(grant)),
    run: (signal) => executeLine(gate, pipelines, { timeoutSecs, signal, secrets: deepScan.secrets }),
  };
}

function refusalOf(tier: Action['tier'], reason: string, cwd: string): Action['refusal'] {
  if (tier === 'dangerous' || tier === 'unknown') return { status: 'blocked', reason: `Blocked as ${tier}. ${reason}` };
  return isFolder(cwd) ? undefined : { status: 'invalid', reason: `${cwd} is not a folder that can be entered.` };
}

function isFolder(path: string): boolean {
  try {
    return statSync(`${path}/.`).isDirectory();
  } catch {
    return false;
  }
}

function recursiveReads(stages: readonly Stage[]): string[] {
  return stages.flatMap(({ reads }) => reads.filter(({ access }) => access === 'recursive').map(({ path }) => path));
}
