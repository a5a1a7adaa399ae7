import { runsAic } from '@aic/daemons/session/record/own-command';
import type { Explanation } from '@aic/engine/explain/explanation';
import { recordedFailure, type Failure } from '@aic/engine/explain/failure';
import { recall } from '@aic/engine/explain/terminal-memory';
import type { Services } from '@aic/engine/registry/services';
import { AicError, type CommandRecord } from '@aic/plugin-sdk';
import { findRecord, recentRecords } from '../capture/find-record.ts';
import { terminalId } from '../capture/terminal-id.ts';

const GIVES_OUTPUT = /[|<]| (?:run|capture-last|--file|-f)\b/;

export interface LastFailure {
  failure: Failure;
  /** The explanation that it was last given, if any. */
  explanation?: Explanation;
}

/** The command that a bare `aic` is about: the shell's last, or a later one that aic saw itself through `run` or a pipe. */
export async function lastFailure(
  services: Services,
  choice: { record?: string; session?: string },
): Promise<LastFailure | undefined> {
  const fromShell = await findRecord(services, choice);
  const { record: kept, explanation } = recall(services, terminalId(services.env));
  const isChosen = choice.record !== undefined || choice.session !== undefined;

  // Any other is a copy of a shell's record, and says nothing of what has been typed since.
  const isOwn = kept?.capture_mode === 'ExplicitCapture';
  if (isOwn && !isChosen && (!fromShell || (await isLater(services, kept, fromShell)))) {
    return { failure: recordedFailure(kept), explanation };
  }
  return (
    fromShell && {
      failure: recordedFailure(fromShell),
      explanation: kept?.id === fromShell.id ? explanation : undefined,
    }
  );
}

async function isLater(services: Services, kept: CommandRecord, fromShell: CommandRecord): Promise<boolean> {
  if (fromShell.capture_quality !== 'Unknown') return Date.parse(kept.timestamp) > Date.parse(fromShell.timestamp);
  // A tmux pane has no times, but it shows whether aic was given output of its own since.
  const commands = (await recentRecords(services)).map(({ command }) => command ?? '');
  const since = commands.slice(commands.findLastIndex((command) => !runsAic(command)) + 1);
  return since.some((command) => GIVES_OUTPUT.test(command));
}

export function nothingToExplain(): AicError {
  return new AicError('explain.no-input', 'There is nothing to explain: no command of this terminal was captured.', {
    hint: 'Use "aic run -- COMMAND", "COMMAND 2>&1 | aic" or "aic --file LOG". After "aic init", plain "aic" is enough.',
  });
}
