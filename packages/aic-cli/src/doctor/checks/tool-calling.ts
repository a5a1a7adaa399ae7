import type { ToolDefinition } from '@aic/engine/llm/model';
import { openModel } from '@aic/engine/llm/open-model';
import type { Services } from '@aic/engine/registry/services';
import { isAicError, type DoctorCheck, type DoctorResult } from '@aic/plugin-sdk';

const PING: ToolDefinition = {
  name: 'ping',
  description: 'Shows that you can call tools. It does nothing.',
  parameters: { type: 'object', properties: { word: { type: 'string' } }, required: ['word'] },
};

export function toolCallingCheck(services: Services): DoctorCheck {
  return {
    id: 'tool_calling',
    name: 'Tool calling',
    // A local model may have to be loaded first.
    timeoutSecs: 600,
    run: (_, { probeTools, signal }) => (probeTools ? probe(services, signal) : undefined),
  };
}

async function probe(services: Services, signal: AbortSignal): Promise<DoctorResult> {
  const model = openModel(services);
  if (!model) return { status: 'warn', detail: 'There is no provider to ask.', remedy: 'Run `aic config`.' };
  const content = services.redactor.redact('Call the tool ping with the word "pong". Do not answer in text.');
  const remedy = 'Explanations still work. To let the model investigate, choose one that can call tools: `aic config`.';
  let called = false;
  try {
    const messages = [{ role: 'user', content } as const];
    for await (const event of model.stream({ feature: 'doctor', messages, tools: [PING], maxTokens: 1024, signal })) {
      called ||= event.type === 'tool-call' && event.call.name === PING.name && event.call.input !== undefined;
    }
  } catch (error) {
    const cannot = isAicError(error) && ['llm.tools-unsupported', 'llm.bad-tool-call'].includes(error.code);
    if (cannot) return { status: 'warn', detail: error.message, remedy };
    throw error;
  }
  if (called) return { status: 'pass', detail: `${model.model} made a valid tool call.` };
  return { status: 'warn', detail: `${model.model} was asked to call a tool, and did not.`, remedy };
}
