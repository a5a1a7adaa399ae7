import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import type { Failure } from '@aic/engine/explain/failure';
import { classify } from '@aic/engine/policy/classify';
import type { Judgement } from '@aic/engine/policy/verdict';
import { workspaceConfig } from '@aic/engine/policy/workspace-config';
import { MARK } from '@aic/engine/redact/span';
import { stripEscapes } from '@aic/plugin-sdk/terminal/escapes';
import type { Services } from '@aic/engine/registry/services';
import { AicError, type CommandRecord } from '@aic/plugin-sdk';
import { relayCommand } from '../explain/relay-command.ts';
import { notice } from '../ui/notices.ts';
import { readLine } from '../ui/read-line.ts';
import { styleFor } from '@aic/plugin-sdk/terminal/style';
import { withTerminal } from '../ui/terminal.ts';
import { shellProgram } from './hooked-shell.ts';

const NOT_FOUND = 127;
const BY_HAND = 'If you mean to, run it yourself as: COMMAND 2>&1 | aic';

/** Runs a recorded command line once more, in its own folder, if the user agrees. */
export async function runAgain(services: Services, record: CommandRecord, { yes }: { yes: boolean }): Promise<Failure> {
  const { command } = record;
  if (command === null) throw notRun('its command line is not known');
  const there = { ...services, cwd: record.cwd ?? services.cwd };
  const { tier, ruleId } = checkRunnable(there, command);

  const shell = shellProgram(services);
  notice(
    styleFor(process.stderr).bold(`${there.cwd === services.cwd ? '' : `${there.cwd} `}$ ${stripEscapes(command)}`),
  );
  if (!yes) await askToRun(basename(shell));
  await services.audit.tryRecord('command_run_again', {
    command,
    cwd: there.cwd,
    risk_level: tier,
    rule: ruleId,
    accepted_by: yes ? '--yes' : 'user',
  });

  const failure = await relayCommand(there, shell, ['-c', command]);
  // Explaining this would blame a missing program, which is not what went wrong.
  if (failure.record.exit_code === NOT_FOUND && record.exit_code !== NOT_FOUND) {
    throw new AicError('capture.not-the-same', 'A new shell lacks an alias, function or program that the line uses.', {
      hint: 'Run it in your own shell as: COMMAND 2>&1 | aic',
    });
  }
  return { ...failure, record: { ...failure.record, command } };
}

function checkRunnable(there: Services, command: string): Judgement {
  const judgement = classify(command, { ...there, config: workspaceConfig(there) });
  if (judgement.tier === 'dangerous') {
    const shown = stripEscapes(there.redactor.hideSecrets(command));
    throw new AicError('capture.dangerous', `aic will not run a dangerous command again: ${shown}`, {
      hint: `${judgement.reason} ${BY_HAND}`,
      exitCode: 2,
    });
  }
  // The hooks cut a very long line, and part of a line is another command.
  if (judgement.ruleId === 'shell.length') throw notRun('it is too long to be checked');
  if (command.includes(MARK)) throw notRun('it held a secret, which aic does not keep');
  if (!existsSync(there.cwd)) throw notRun(`its folder, ${there.cwd}, is gone`);
  return judgement;
}

async function askToRun(shell: string): Promise<void> {
  const question = `Run it again, in a new ${shell} without your aliases? [y/N] `;
  const answer = await withTerminal(async (terminal) => (await readLine(terminal, question)) ?? '');
  if (answer === undefined) throw notRun('there is no terminal to ask on', 'Add --yes to run it unasked.');
  if (!/^y(?:es)?$/i.test(answer.trim())) throw notRun('you did not say yes', '"aic last" shows what is known of it.');
}

function notRun(reason: string, hint = BY_HAND): AicError {
  return new AicError('capture.not-run', `The last command was not run again: ${reason}.`, { hint });
}
