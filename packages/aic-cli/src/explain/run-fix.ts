import { spawn } from 'node:child_process';
import type { Explanation, RatedFix } from '@aic/engine/explain/explanation';
import type { Failure } from '@aic/engine/explain/failure';
import type { Services } from '@aic/engine/registry/services';
import { handToShell } from '../capture/hand-to-shell.ts';
import { shellProgram } from '../capture/hooked-shell.ts';
import { notice } from '../ui/notices.ts';
import { styleFor } from '@aic/plugin-sdk/terminal/style';
import { awaitChild } from './await-child.ts';
import { FixHistory } from './fix-history.ts';

export interface Acceptance {
  fix: RatedFix;
  by: 'user' | '--yes' | 'AIC_AUTO_RUN';
}

/** Runs a fix as if the user had typed it. Returns its exit code, or 0 where their own shell runs it once aic has ended. */
export async function runFix(
  services: Services,
  failure: Failure,
  explanation: Explanation,
  { fix, by }: Acceptance,
): Promise<number> {
  const { command, tier } = fix;
  const cwd = failure.record.cwd ?? services.cwd;
  const history = await FixHistory.open(services, failure);
  const entry = {
    command,
    cwd,
    risk_level: tier,
    source: explanation.source,
    rule: explanation.ruleId,
    accepted_by: by,
  };
  await services.audit.tryRecord('fix_run', entry);

  if (cwd === services.cwd && handToShell(services, command, { edit: false })) {
    history.noteRun(explanation, command);
    return 0;
  }
  notice(styleFor(process.stderr).dim(`${cwd === services.cwd ? '' : `${cwd} `}$ ${command}`));
  const exitCode = await awaitChild(spawn(shellProgram(services), ['-c', command], { cwd, stdio: 'inherit' }));
  history.noteRun(explanation, command, exitCode);
  await services.audit.tryRecord('fix_finished', { command, exit_code: exitCode });
  return exitCode;
}
