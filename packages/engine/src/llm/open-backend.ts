import type { Services } from '../registry/services.ts';
import type { Backend } from './backend.ts';
import { credentialHeaders } from './http/credentials.ts';
import type { Provider } from './provider/provider.ts';

/** Fetches the provider's secrets and loads its SDK. Each SDK takes longer to load than the rest of aic. */
export async function openBackend(services: Services, provider: Provider): Promise<Backend> {
  if (provider.type === 'CliBackend') return (await import('./cli/cli-backend.ts')).cliBackend(services, provider);
  const route = { provider, env: services.env, headers: await credentialHeaders(services, provider) };
  return provider.type === 'Anthropic'
    ? (await import('./anthropic/anthropic-backend.ts')).anthropicBackend(route)
    : (await import('./openai/openai-backend.ts')).openAiBackend(route);
}
