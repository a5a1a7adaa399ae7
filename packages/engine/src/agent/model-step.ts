import type { AssistantMessage, Finish, Model, ToolCall } from '../llm/model.ts';
import type { Services } from '../registry/services.ts';
import type { Turn } from './tool-runner.ts';
import type { ChatRequest } from './window/request-builder.ts';

const CUT_SHORT = '\n[aic: this answer was interrupted.]';

export interface Step {
  message: AssistantMessage;
  finish: Finish;
}

/** One request to the model. Its answer joins the conversation, and so does the part of one that was cut short. */
export async function takeModelStep(
  { redactor }: Services,
  model: Model,
  request: ChatRequest,
  { conversation, observer, signal }: Turn,
): Promise<Step> {
  let text = '';
  const calls: ToolCall[] = [];
  let step: Step | undefined;
  observer.asking();
  try {
    for await (const event of model.stream({ feature: 'chat', ...request, signal })) {
      if (event.type === 'text') {
        text += event.text;
        observer.text(event.text);
      } else if (event.type === 'tool-call') {
        // Some models call tools that they were not offered.
        if (request.tools.length > 0) calls.push(event.call);
      } else {
        const called = calls.length > 0 && { toolCalls: calls };
        const message: AssistantMessage = {
          role: 'assistant',
          content: redactor.redact(text),
          replay: event.replay,
          ...called,
        };
        step = { message, finish: event.finish };
      }
    }
  } finally {
    observer.messageEnded(calls.length > 0);
    const part = text.trim() === '' ? undefined : redactor.redact(text + CUT_SHORT);
    const message = step?.message ?? (part && { role: 'assistant' as const, content: part });
    if (message) await conversation.add({ type: 'answer', message });
  }
  if (!step) throw new Error("The model's stream ended without its last event.");
  return step;
}
