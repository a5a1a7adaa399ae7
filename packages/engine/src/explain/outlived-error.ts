import type { OutputLine } from '@aic/plugin-sdk';
import type { Context } from '../config/context.ts';
import { digestLines } from '../digest/digester.ts';
import { toolOf } from '../digest/text/speech.ts';
import type { Failure } from './failure.ts';
import { openMachine } from './machine/open-machine.ts';
import { readFlow } from './script-flow.ts';

const MAX_ERRORS = 8;
const RUNNER_VERDICT = /ELIFECYCLE|^error Command failed|^npm (?:ERR!|error) |^info Visit/;

export interface Retelling {
  cause: string;
  evidence: OutputLine[];
  /** The errors that the script went on after. */
  outlived: OutputLine[];
}

/**
 * Output alone cannot tell a script that stopped at an error from one that went on and failed later. Its text can.
 * Undefined unless the script went on after the digest's error, and then failed silently or with another tool's error.
 */
export function retellOutlived(context: Context, { record, digest }: Failure): Retelling | undefined {
  const [first] = digest.evidence;
  if (!first || record.command === null || record.exit_code === 0 || record.exit_code > 128) return undefined;
  const flow = readFlow(record.command, digest.lines, openMachine(context, record.cwd ?? context.cwd));
  if (!flow?.wentOnAfter(first.text)) return undefined;

  const outlived = [first];
  for (let error = first; outlived.length <= MAX_ERRORS; outlived.push(error)) {
    const { line } = error;
    const rest = digest.lines.filter((later) => later.line > line && !RUNNER_VERDICT.test(later.text));
    const { cause, evidence } = digestLines(rest);
    const [next] = evidence;
    if (!next) {
      // The script may have had a last word of its own, which the digest already gives.
      if (flow.exits && digest.evidence.some((shown) => rest.some((later) => later.line === shown.line)))
        return undefined;
      const step =
        flow.ending !== undefined && /^.{1,120}$/.test(flow.ending) ? `its last step, \`${flow.ending}\`,` : 'a step';
      return {
        cause: `The script exited with ${record.exit_code} at ${step} which printed no error. It had gone on after: ${first.text}`,
        evidence: outlived.slice(0, 5),
        outlived,
      };
    }
    if (!flow.wentOnAfter(next.text))
      return toolOf(next.text) === undefined
        ? undefined
        : {
            cause: `${cause ?? ''}. Before that, the script had gone on after: ${first.text}`,
            evidence: [...evidence.slice(0, 4), first],
            outlived,
          };
    error = next;
  }
  return undefined;
}
