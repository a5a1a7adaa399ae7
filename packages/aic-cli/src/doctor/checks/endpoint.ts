import { chooseProvider } from '@aic/engine/llm/provider/choose-provider';
import { addressOf, type Provider } from '@aic/engine/llm/provider/provider';
import { resolveProvider } from '@aic/engine/llm/provider/resolve-provider';
import { reachProvider } from '@aic/engine/llm/reach-provider';
import type { Services } from '@aic/engine/registry/services';
import { isAicError, type DoctorCheck } from '@aic/plugin-sdk';

export function endpointCheck(services: Services): DoctorCheck {
  return {
    id: 'llm_endpoint',
    name: 'LLM endpoint',
    async run() {
      let provider: Provider | undefined;
      try {
        const name = chooseProvider(services);
        provider = name === undefined ? undefined : resolveProvider(services, name);
      } catch (error) {
        if (!isAicError(error)) throw error;
        return { status: 'warn', detail: 'Not checked.', remedy: 'Correct the provider first.' };
      }
      if (!provider || provider.type === 'CliBackend') return { status: 'pass', detail: 'None is in use.' };
      await reachProvider(services, provider);
      return { status: 'pass', detail: `${addressOf(provider)} takes connections. The key was not tried.` };
    },
  };
}
