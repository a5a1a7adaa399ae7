import type { Services } from '../registry/services.ts';
import type { Model } from './model.ts';
import { chooseProvider } from './provider/choose-provider.ts';
import { costOf } from './provider/provider.ts';
import { resolveProvider } from './provider/resolve-provider.ts';
import type { Requester } from './requester.ts';

/** The model to ask; undefined if no provider is configured. Nothing is loaded and no key is read until it is asked. */
export function openModel(services: Services, providerName?: string): Model | undefined {
  const name = chooseProvider(services, providerName);
  if (name === undefined) return undefined;
  const provider = resolveProvider(services, name);
  let requester: Requester | undefined;
  return {
    provider: name,
    model: provider.model,
    contextTokens: provider.contextTokens,
    timeoutSecs: provider.timeoutSecs,
    takesTools: provider.type !== 'CliBackend',
    estimateCost: (promptTokens, outputTokens) => costOf(provider, promptTokens, outputTokens),
    async *stream(request) {
      const { Requester } = await import('./requester.ts');
      yield* (requester ??= new Requester(services, provider)).stream(request);
    },
  };
}
