import { isAicError } from '@aic/plugin-sdk';
import { openModel } from '@aic/engine/llm/open-model';
import { startModelServer } from '@aic/test-kit/model-server';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';

export const FORMATS = ['openai', 'anthropic'];
export const TOOLS = [{ name: 'grep', description: 'Searches.', parameters: { type: 'object' } }];

/** A model on a scratch home with this config, and ways to ask it. */
export function modelWith(config, env = {}, scratch = scratchHome(env)) {
  scratch.writeConfig(config);
  const engine = scratchEngine(scratch);
  const model = openModel(engine);
  const seen = [];

  async function ask(request = {}) {
    seen.length = 0;
    const messages = [{ role: 'user', content: 'Why did it fail?' }];
    for await (const event of model.stream({ feature: 'test', messages, ...request })) seen.push(event);
    const text = seen.map((event) => event.text ?? '').join('');
    return { ...seen.at(-1), text, calls: seen.flatMap((event) => event.call ?? []) };
  }

  async function failure(request = {}) {
    const error = await ask(request).catch((thrown) => thrown);
    if (isAicError(error) || error.name === 'AbortError') return error;
    throw error instanceof Error ? error : new Error(`It answered: ${JSON.stringify(error)}`);
  }

  return { scratch, engine, model, seen, ask, failure };
}

/** Call inside `describe`. Gives a function that starts a scripted server, which is closed after the test. */
export function useServers() {
  const servers = [];
  afterEach(() => Promise.all(servers.splice(0).map((server) => server.close())));
  return async (format, ...replies) => {
    const server = await startModelServer(...replies);
    servers.push(server);
    return { server, requests: server.requests, ...modelWith(server.config(format)) };
  };
}

export function refusal(status, message, rest = {}) {
  return { status, body: { error: { message, ...rest } } };
}

export function chunk(delta, finish_reason = null) {
  return { choices: [{ index: 0, delta, finish_reason }] };
}
