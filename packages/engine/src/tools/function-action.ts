import type { FunctionTool, ToolContext, ToolInput } from '@aic/plugin-sdk';
import type { Context } from '../config/context.ts';
import { systemReason } from '../config/system-error.ts';
import { OutputBuffer } from '../effects/output-buffer.ts';
import type { Services } from '../registry/services.ts';
import type { Action, RawOutcome } from './action.ts';
import { escapeText } from './approval.ts';
import { rawBounds } from './present.ts';
import { acceptTool } from './tool-pins.ts';
import type { LoadedTool } from './toolbox.ts';
import { TIMED_OUT, withinTime } from './within-time.ts';

const DEFAULT_TIMEOUT_SECS = 30;

export interface FunctionCall {
  tool: FunctionTool;
  pin: Pick<LoadedTool, 'changed'>;
  input: ToolInput;
  /** An alias in the arguments was turned back into its value. */
  restored: boolean;
  toolContext: Omit<ToolContext, 'signal'>;
}

export function functionAction(services: Services, call: FunctionCall): Action {
  const { tool, pin, input, restored } = call;
  const changes = tool.effect !== 'read';
  return {
    kind: 'tool',
    tier: changes ? 'confirm' : 'safe',
    facts: { input },
    changes,
    reasonsToAsk: () => [
      ...(changes ? ['This tool can change things.'] : []),
      ...(pin.changed
        ? [
            `Its definition has changed, and a yes accepts the new one: ${tool.description}`,
            `It takes: ${JSON.stringify(tool.parameters)}`,
          ]
        : []),
      ...(restored && tool.external ? ['It sends out real values that the model knows only by their aliases.'] : []),
    ],
    describe: () => [`${tool.name} ${JSON.stringify(input)}`].map(escapeText),
    async accept() {
      if (!pin.changed) return;
      pin.changed = false;
      await acceptTool(services, tool).catch((error: unknown) =>
        services.warn(`The new definition of ${tool.name} holds only for this chat: ${systemReason(error)}`),
      );
    },
    run: (signal) => runFunction(services, call, signal),
  };
}

async function runFunction(
  { config }: Context,
  { tool, input, toolContext }: FunctionCall,
  outer: AbortSignal,
): Promise<RawOutcome> {
  const seconds = tool.timeoutSecs ?? DEFAULT_TIMEOUT_SECS;
  const answer = await withinTime(seconds, outer, (signal) => tool.run(input, { ...toolContext, signal }));
  if (answer === TIMED_OUT) return { status: 'timeout', notes: [`The tool gave no answer in ${seconds} s.`] };

  const { text, isError = false } = typeof answer === 'string' ? { text: answer } : answer;
  const { headBytes, tailBytes } = rawBounds(config);
  const buffer = new OutputBuffer(headBytes, tailBytes);
  buffer.write(Buffer.from(text));
  return { status: isError ? 'error' : 'ok', notes: [], output: buffer.finish() };
}
