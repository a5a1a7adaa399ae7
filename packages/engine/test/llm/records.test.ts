import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { CircuitBreaker } from '@aic/engine/llm/circuit-breaker';
import { resolveProvider } from '@aic/engine/llm/provider/resolve-provider';
import { usageToday } from '@aic/engine/llm/usage/totals';
import { readJsonLines } from '@aic/engine/store/json-lines';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { modelWith, TOOLS, useServers } from './asking.ts';

const PRICES = 'input_price_per_million = 1000\noutput_price_per_million = 5000';
const DOWN = { status: 503, headers: { 'retry-after': '3600' } };

const auditFile = ({ paths }) => join(paths.state, 'audit.log');
const audited = (scratch, kind) => readJsonLines(auditFile(scratch), expect.fail).filter((line) => line.kind === kind);

describe('redaction and the audit log', () => {
  const serve = useServers();
  const token = `ghp_${'a1B2'.repeat(9)}`;

  it('records the size and the counts of a request, and none of its content', async () => {
    const { ask, engine, scratch, requests } = await serve('openai');
    await ask({ messages: [{ role: 'user', content: engine.redactor.redact(`zebra at 203.0.113.9 ${token}`) }] });
    const [{ data: request }] = audited(scratch, 'model_request');
    expect(request).to.include({ provider: 'scripted', feature: 'test', bytes: requests[0].prompt.length });
    const [{ data: applied }] = audited(scratch, 'redaction_applied');
    expect(applied.total).to.equal(2);
    expect(applied.counts).to.deep.include(['ipv4', 1]).and.deep.equal(request.redactions);
    expect(readFileSync(auditFile(scratch), 'utf8')).not.to.include('zebra');
  });

  it('redacts tool calls and definitions too', async () => {
    const { ask, requests } = await serve('anthropic');
    const messages = [
      { role: 'user', content: 'Why?' },
      { role: 'assistant', content: '', toolCalls: [{ id: 'a', name: 'grep', input: { pattern: token } }] },
    ];
    await ask({ messages, tools: [{ ...TOOLS[0], description: token }] });
    expect(requests[0].raw).not.to.include(token);
  });

  it('records that redaction was off', async () => {
    const { ask, scratch } = modelWith((await serve('openai')).server.config(), { AIC_REDACT: 'off' });
    await ask();
    expect(audited(scratch, 'redact_bypassed')).to.have.length(1);
  });

  it('answers, and fails, in the usual way with nothing writable', async () => {
    const { server } = await serve('openai', 'Fine.', DOWN);
    const file = scratchHome().write('file', '');
    const { ask, failure, engine } = modelWith(server.config(), { XDG_STATE_HOME: file, XDG_RUNTIME_DIR: file });
    expect((await ask()).text).to.equal('Fine.');
    expect(engine.warnings.join()).to.include('usage could not be written');
    expect((await failure()).code).to.equal('llm.server-error');
  });
});

describe('the circuit breaker', () => {
  const serve = useServers();

  it('opens for every process after five failures, for that provider alone', async () => {
    const { server, scratch } = await serve('openai', DOWN);
    const another = (config = server.config()) => modelWith(config, {}, scratch);
    await Promise.all(Array.from({ length: 5 }, () => another().failure()));
    const { code, hint } = await another().failure();
    expect([code, server.requests.length]).to.deep.equal(['llm.circuit-open', 5]);
    expect(hint).to.match(/again in \d+ s/);
    expect(audited(scratch, 'circuit_opened')).to.have.length(1);

    server.script('Fine.');
    expect((await another(server.config().replace('scripted]', 'other]')).ask()).text).to.equal('Fine.');
  });

  it("counts neither the user's mistakes nor failures before a success", async () => {
    const replies = [...Array(5).fill({ status: 401 }), ...Array(4).fill(DOWN), 'Fine.', DOWN, 'Fine.'];
    const { ask, requests } = await serve('openai', ...replies);
    for (let count = 0; count < replies.length; count++) await ask().catch(() => undefined);
    expect(requests).to.have.length(replies.length);
  });

  it('forgets a failure after 60 s, and closes after 30 s', async () => {
    const { engine } = await serve('openai');
    let now = 0;
    const breaker = new CircuitBreaker(engine, resolveProvider(engine, 'scripted'), () => now * 1000);
    for (now of [100, 150, 155, 158, 161]) await breaker.noteFailure();
    expect(() => breaker.check()).not.to.throw();
    await breaker.noteFailure();
    now = 190;
    expect(() => breaker.check()).to.throw('circuit breaker is open');
    for (now of [191, 5]) expect(() => breaker.check()).not.to.throw();
  });
});

describe('the usage ledger', () => {
  const serve = useServers();

  it('adds up reported tokens and their cost, in a private file', async () => {
    const { ask, engine, scratch } = modelWith((await serve('openai')).server.config('openai', PRICES));
    expect((await ask()).usage.costUsd).to.equal(0.2);
    await ask();
    expect(usageToday(engine)).to.include({
      requests: 2,
      input_tokens: 200,
      output_tokens: 40,
      cost_usd: 0.4,
      estimated: false,
    });
    const file = join(scratch.paths.state, 'usage', `${new Date().toISOString().slice(0, 7)}.jsonl`);
    expect(statSync(file).mode & 0o777).to.equal(0o600);
  });

  it('estimates what is not reported, a cut answer included, and books no refusal', async () => {
    const replies = [{ text: 'Fine.', usage: null }, { text: 'Half', fault: 'cut' }, { status: 401 }];
    const { ask, failure, engine } = await serve('openai', ...replies);
    const { usage } = await ask();
    expect([usage.estimated, usage.inputTokens > 0, usage.outputTokens > 0]).to.deep.equal([true, true, true]);
    await failure();
    await failure();
    expect(usageToday(engine)).to.include({ requests: 2, estimated: true, cost_usd: null });
  });

  for (const limit of ['tokens_per_day = 120', 'cost_per_day_usd = 0.2']) {
    it(`stops at ${limit}`, async () => {
      const { server } = await serve('openai');
      const { ask, failure, scratch } = modelWith(`[limits]\n${limit}\n${server.config('openai', PRICES)}`);
      const ts = new Date(Date.now() - 26 * 3600_000).toISOString();
      const old = { ts, provider: 'a', feature: 'b', input_tokens: 9999, output_tokens: 0, cost_usd: 9 };
      scratch.write(join(scratch.paths.state, 'usage', `${ts.slice(0, 7)}.jsonl`), JSON.stringify(old));
      await ask();
      const { code, message } = await failure();
      expect([code, server.requests.length]).to.deep.equal(['llm.daily-limit', 1]);
      expect(message).to.include(`limits.${limit.split(' ')[0]}`);
    });
  }

  it('warns that a cost limit cannot cover a provider without prices', async () => {
    const { ask, engine } = modelWith(`[limits]\ncost_per_day_usd = 1\n${(await serve('openai')).server.config()}`);
    await ask();
    expect(engine.warnings.join()).to.include('does not cover provider "scripted"');
  });
});
