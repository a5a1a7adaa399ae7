import { expect } from 'chai';
import { classifyError } from '@aic/engine/llm/classify-error';
import { sendEvents } from '@aic/test-kit/model-replies';
import { MODEL_KEY } from '@aic/test-kit/model-server';
import { waitFor } from '@aic/test-kit/wait-for';
import { chunk, FORMATS, modelWith, refusal, useServers } from './asking.ts';

describe("reading a provider's error", () => {
  const cases = [
    ['context-overflow', 400, "This model's maximum context length is 8192 tokens. Lower max_tokens."],
    ['context-overflow', 400, 'prompt is too long: 210000 tokens > 200000 maximum'],
    ['context-overflow', 400, 'the request exceeds the available context size, try increasing it'],
    ['context-overflow', 400, 'The input token count (1200000) exceeds the maximum number of tokens allowed'],
    ['context-overflow', 429, 'Request too large for gpt-4o on tokens per min (TPM)'],
    ['context-overflow', 413, ''],
    [
      'rate-limited',
      429,
      'Rate limit reached on tokens per min. Please reduce the length of your prompts. Need more? See billing.',
    ],
    ['quota', 429, 'You exceeded your current quota', 'insufficient_quota'],
    ['quota', 400, 'Your credit balance is too low to access the API.'],
    ['tools-unsupported', 400, 'library/gemma2:latest does not support tools'],
    ['tools-unsupported', 400, '`tool calling` is not supported with this model'],
    ['tools-unsupported', 404, 'No endpoints found that support tool use.'],
    ['tools-unsupported', 500, 'tools param requires --jinja flag'],
    ['rejected', 400, "Invalid schema for function 'grep' in tools[0]"],
    ['auth', 400, 'API key not valid. Please pass a valid API key.'],
    ['auth', undefined, 'No.', 'invalid_api_key'],
    ['rate-limited', undefined, 'Slow down.', 429],
    ['server-error', 529, 'Overloaded'],
    ['server-error', 500, 'context deadline exceeded'],
  ];
  for (const [kind, status, message, code] of cases) {
    it(`takes ${status ?? 'an in-stream'} "${message}" for ${kind}`, () => {
      expect(classifyError(JSON.stringify({ error: { message, code } }), { status }).kind).to.equal(kind);
    });
  }

  it('finds the reason in each shape of body', () => {
    const bodies = [
      '{"error":"why"}',
      '[{"error":{"message":"why"}}]',
      '{"detail":"why"}',
      '{"error":{"message":"why","metadata":{}}}',
      '<html><title>why</title><body>…',
      'why\n',
    ];
    for (const body of bodies) expect(classifyError(body, { status: 500 }).message).to.equal('why');
  });
});

for (const format of FORMATS) {
  describe(`failures on the ${format} format`, () => {
    const serve = useServers();

    it('names the provider, its reason and the next step, with no key and no escapes', async () => {
      const { failure, requests } = await serve(format, refusal(401, `\x1b]0;title\x07Wrong key\n${MODEL_KEY}.`));
      const { code, message, hint } = await failure();
      expect(code).to.equal('llm.auth');
      expect(message).to.match(/^Provider "scripted" refused the API key \(HTTP 401\): Wrong key \[REDACTED:\w+\]\.$/);
      expect(hint).to.include('llm.providers.scripted.api_key');
      expect(requests).to.have.length(1);
    });

    it('tries again when the connection dies before the first byte', async () => {
      const { ask } = await serve(format, (_, response) => void response.destroy(), 'Fine.');
      expect((await ask()).text).to.equal('Fine.');
    });

    it('fails when the connection dies in the middle', async () => {
      let open;
      const { server, failure, seen } = await serve(format, (_, response) => {
        open = response;
        return { text: 'Half', fault: 'stall' };
      });
      const failing = failure();
      await waitFor('the first text', () => seen.length);
      open.destroy();
      expect((await failing).code).to.equal('llm.disconnected');
      expect(server.requests).to.have.length(1);
    });

    for (const [when, reply] of Object.entries({
      'no answer comes': () => undefined,
      'the stream stalls': { text: 'Half', fault: 'stall' },
      'only keep-alive lines come': (_, response) => {
        const timer = setInterval(() => sendEvents(response, [': waiting', { type: 'ping' }]), 20);
        response.on('close', () => clearInterval(timer));
      },
    })) {
      it(`times out when ${when}`, async () => {
        const { server } = await serve(format, reply);
        const { code, hint } = await modelWith(`[llm]\nrequest_timeout_secs = 0.2\n${server.config(format)}`).failure();
        expect(code).to.equal('llm.timeout');
        expect(hint).to.include('llm.request_timeout_secs');
      });
    }

    it('closes the connection on abort', async () => {
      let closed = false;
      const { failure, seen } = await serve(format, (_, response) => {
        response.on('close', () => (closed = true));
        return { text: 'Half', fault: 'stall' };
      });
      const controller = new AbortController();
      const failing = failure({ signal: controller.signal });
      await waitFor('the first text', () => seen.length);
      controller.abort();
      expect((await failing).name).to.equal('AbortError');
      await waitFor('the connection to close', () => closed);
    });

    it('says so when the endpoint is not a model', async () => {
      for (const body of ['\n<!doctype html><p>Sign in', '{"ok":true}', '{"choices":[{', 'Ollama is running']) {
        const { failure } = await serve(format, { status: 200, body });
        expect((await failure()).code, body).to.equal('llm.bad-response');
      }
    });
  });
}

describe('retries', () => {
  const serve = useServers();

  it('stop after three tries', async () => {
    const { failure, requests } = await serve('openai', { status: 503 });
    expect((await failure()).code).to.equal('llm.server-error');
    expect(requests).to.have.length(3);
  });

  it('are not made for a missing model, an overflow or an empty account', async () => {
    for (const [code, reply] of Object.entries({
      'llm.not-found': refusal(404, 'model "gpt-4o" not found'),
      'llm.context-overflow': refusal(400, 'Too long.', { code: 'context_length_exceeded' }),
      'llm.quota': refusal(429, 'No.', { code: 'insufficient_quota' }),
    })) {
      const { failure, requests } = await serve('openai', reply);
      expect([(await failure()).code, requests.length]).to.deep.equal([code, 1]);
    }
  });

  it('wait as long as Retry-After asks, and can be interrupted', async () => {
    const { failure, engine, requests } = await serve('openai', { status: 429, headers: { 'retry-after': '25' } });
    const controller = new AbortController();
    const failing = failure({ signal: controller.signal });
    expect(await waitFor('a notice of the wait', () => engine.warnings[0])).to.include('trying again in 25 s');
    controller.abort();
    expect([(await failing).name, requests.length]).to.deep.equal(['AbortError', 1]);
  });

  it('fail at once when Retry-After is absurd', async () => {
    for (const after of ['86400', new Date(Date.now() + 86_400_000).toUTCString()]) {
      const { failure, requests } = await serve('openai', { status: 429, headers: { 'retry-after': after } });
      expect((await failure()).message).to.include('asks for a wait of 24 hours');
      expect(requests).to.have.length(1);
    }
  });
});

describe('bounds', () => {
  const serve = useServers();
  const endless = (piece) => (_, response) => {
    response.on('drain', () => response.write(piece)).write(piece);
  };

  it('end a response that never does', async () => {
    const text = `data: ${JSON.stringify(chunk({ content: 'x'.repeat(100_000) }))}\n\n`;
    for (const piece of [text, `{${' '.repeat(1_000_000)}`]) {
      expect((await (await serve('openai', endless(piece))).failure()).code).to.equal('llm.too-large');
    }
  });

  it('keep a prompt from a server that would cut it silently', async () => {
    const { server } = await serve('openai');
    const { failure } = modelWith(server.config().replace('scripted]', 'ollama]'));
    const { code, hint } = await failure({ messages: [{ role: 'user', content: 'word '.repeat(5000) }] });
    expect([code, server.requests.length]).to.deep.equal(['llm.context-overflow', 0]);
    expect(hint).to.include('llm.providers.ollama.context_tokens (now 4096)');
  });
});
