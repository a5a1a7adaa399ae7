import type { Explanation } from '@aic/engine/explain/explanation';
import { askModel } from '@aic/engine/explain/model/ask-model';
import type { Inquiry } from '@aic/engine/explain/model/prompt';
import type { Model } from '@aic/engine/llm/model';
import type { Services } from '@aic/engine/registry/services';
import { AnswerWriter } from '../ui/answer-writer.ts';
import { untilInterrupted } from '@aic/plugin-sdk/terminal/interrupt';
import { showProgress } from '@aic/plugin-sdk/terminal/progress';

interface Showing {
  useCache: boolean;
  output: NodeJS.WriteStream | undefined;
  /** Token by token. Otherwise the answer is shown once it is whole. */
  streams: boolean;
}

export async function showModelAnswer(
  services: Services,
  model: Model,
  inquiry: Inquiry,
  { useCache, output, streams }: Showing,
): Promise<Explanation> {
  const writer = output && new AnswerWriter(output, services.redactor);
  const stopProgress = showProgress(`Asking ${model.provider} (${model.model})`);
  const onText = (text: string): void => {
    stopProgress();
    writer?.write(text);
  };
  try {
    const explanation = await untilInterrupted((signal) =>
      askModel(services, model, inquiry, { useCache, signal, onText: streams ? onText : undefined }),
    );
    if (!writer?.started) onText(explanation.answer ?? '');
    return explanation;
  } finally {
    stopProgress();
    writer?.end();
  }
}
