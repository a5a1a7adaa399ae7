import { expect } from 'chai';
import { credentialHeaders } from '@aic/engine/llm/http/credentials';
import { openModel } from '@aic/engine/llm/open-model';
import { requestUrl } from '@aic/engine/llm/provider/endpoint';
import { resolveProvider } from '@aic/engine/llm/provider/resolve-provider';
import { modelWith } from './asking.ts';

const TWO = '[llm.providers.openai]\n[llm.providers.groq]\n';

describe('choosing a provider', () => {
  it('takes the flag, then AIC_PROVIDER, then the default, then the only one', () => {
    const config = `[llm]\ndefault_provider = "groq"\n${TWO}`;
    const { engine, model } = modelWith(config, { AIC_PROVIDER: 'openai' });
    expect([openModel(engine, 'groq').provider, model.provider]).to.deep.equal(['groq', 'openai']);
    expect(modelWith(config, { AIC_PROVIDER: '' }).model.provider).to.equal('groq');
    expect(modelWith('[llm.providers.anthropic]').model.provider).to.equal('anthropic');
  });

  it('finds none in a config without providers', () => {
    expect(modelWith('').model).to.equal(undefined);
    expect(modelWith('[llm]\ndefault_provider = "openai"').model).to.equal(undefined);
  });

  for (const [config, env, message] of [
    [TWO, { AIC_PROVIDER: 'grok' }, /AIC_PROVIDER .*"grok".*openai, groq/],
    [TWO, { AIC_PROVIDER: 'constructor' }, /unknown provider/],
    [`[llm]\ndefault_provider = "x"\n${TWO}`, {}, /llm.default_provider .*"x"/],
    [TWO, {}, /None of the providers is the default: openai, groq/],
    ['[llm.providers.a]\nendpoint = "localhost:11434"', {}, /llm.providers.a.endpoint is not an http/],
    ['[llm.providers.nvidia]\napi_key = "not-for-openai"', {}, /no provider_type/],
    ['[llm.providers.a]\nprovider_type = "CliBackend"', {}, /cli_path is not set/],
  ]) {
    it(`exits with 2 for ${message}`, () => {
      expect(() => modelWith(config, env))
        .to.throw(message)
        .with.property('exitCode', 2);
    });
  }
});

describe("a provider's defaults", () => {
  const modelAt = (endpoint, model, rest = '') =>
    modelWith(`[llm.providers.a]\nendpoint = "${endpoint}"\nmodel = "${model}"\n${rest}`).model;

  it('make a full URL of a base one', () => {
    for (const [type, endpoint, path] of [
      ['OpenAiCompatible', 'http://localhost:11434', '/v1/chat/completions'],
      ['OpenAiCompatible', 'https://a.example/v1beta/openai/', '/v1beta/openai/chat/completions'],
      ['OpenAiCompatible', ' https://a.example/x/chat/completions?v=1 ', '/x/chat/completions?v=1'],
      ['Groq', 'https://api.groq.com', '/openai/v1/chat/completions'],
      ['Anthropic', 'https://a.example', '/v1/messages'],
      ['Anthropic', 'https://a.example/anthropic?v=1', '/anthropic/v1/messages?v=1'],
      ['Anthropic', 'https://a.example/v1/', '/v1/messages'],
      ['Anthropic', 'https://a.example/x/messages', '/x/messages'],
    ]) {
      expect(requestUrl(endpoint, type).href).to.equal(new URL(endpoint).origin + path);
    }
  });

  it('give Groq its endpoint and model, and ask for its key before any request', async () => {
    const { engine, model } = modelWith('[llm.providers.fast]\nprovider_type = "Groq"');
    const provider = resolveProvider(engine, 'fast');
    expect([provider.url.host, model.model]).to.deep.equal(['api.groq.com', 'llama-3.3-70b-versatile']);
    expect((await credentialHeaders(engine, provider).catch((error) => error)).message).to.include('has no API key');
  });

  it('give a local model a small window and minutes for its first token', () => {
    for (const endpoint of ['http://localhost:11434', 'http://[::1]:8080', 'http://192.168.1.5', 'http://gpu-box']) {
      expect(modelAt(endpoint, 'qwen3')).to.include({ contextTokens: 4096, timeoutSecs: 600 });
    }
    expect(modelAt('https://a.example:11434', 'gpt-4o').contextTokens).to.equal(4096);
    expect(modelAt('https://a.example', 'qwen3:8b').contextTokens).to.equal(4096);
    expect(modelAt('https://a.example', 'gpt-4o')).to.include({ contextTokens: 128_000, timeoutSecs: 120 });
    expect(modelAt('http://localhost:11434', 'qwen3', 'context_tokens = 32000').contextTokens).to.equal(32_000);
  });

  it("know prices only at the vendor's own address", () => {
    expect(modelAt('https://api.openai.com/v1', 'gpt-4o').estimateCost(1e6, 1e6)).to.equal(12.5);
    expect(
      modelAt('https://api.openai.com/v1', 'gpt-4o', 'input_price_per_million = 0').estimateCost(1e6, 1e6),
    ).to.equal(10);
    expect(modelAt('https://api.openai.com/v1', 'constructor').estimateCost(1, 1)).to.equal(null);
    expect(modelAt('https://a.example', 'gpt-4o').estimateCost(1, 1)).to.equal(null);
  });
});
