import type { OutputLine } from '@aic/plugin-sdk';
import type { Context } from '../config/context.ts';
import { attempt } from '../diagnostics/procfs/read.ts';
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
 * Undefined unless the script went on after the digest's error, and failed on something else.
 */
export function retellOutlived(context: Context, { record, digest }: Failure): Retelling | undefined {
  const [first] = digest.evidence;
  if (!first || record.command === null || record.exit_code === 0 || record.exit_code > 128) return undefined;
  const { command, cwd } = record;
  const flow = attempt(() => readFlow(command, digest.lines, openMachine(context, cwd ?? context.cwd)));
  if (!flow?.wentOnAfter(first.text)) return undefined;

  const outlived = [first];
  for (let error = first; outlived.length <= MAX_ERRORS; outlived.push(error)) {
    const { line } = error;
    const rest = digest.lines.filter((later) => later.line > line && !RUNNER_VERDICT.test(later.text));
    const { cause, evidence = [] } = rest.length > 0 ? digestLines(rest) : {};
    const [next] = evidence;
    if (!next) {
      // The script may have had a last word of its own, which the digest already gives.
      if (flow.exits && digest.evidence.some((shown) => rest.some((later) => later.line === shown.line)))
        return undefined;
      const { ending = '' } = flow;
      const step = /^[ -~]{1,120}$/.test(ending) ? `its last step, \`${ending}\`,` : 'a step';
      // It may have given its reason in words that do not read as an error.
      const lastLines = rest.filter(({ text }) => text.trim() !== '').slice(-1);
      return {
        cause: `The script exited with ${record.exit_code} at ${step} which printed no error. It had gone on after: ${first.text}`,
        evidence: [...outlived.slice(0, 4), ...lastLines],
        outlived,
      };
    }
    if (!flow.wentOnAfter(next.text)) {
      const isTool = toolOf(next.text) !== undefined;
      if (!isTool && error === first) return undefined;
      // A script's own "failed" is most likely about the error just before it.
      const ending = isTool ? (cause ?? '') : `${error.text}. Then: ${cause ?? ''}`;
      return {
        cause: `${ending.replace(/\.$/, '')}. Before that, the script had gone on after: ${first.text}`,
        evidence: [...[...(isTool ? [] : [error]), ...evidence].slice(0, 4), first],
        outlived,
      };
    }
    error = next;
  }
  return undefined;
}
