import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect } from 'chai';
import { MODEL_KEY } from '@aic/test-kit/model-server';
import { waitFor } from '@aic/test-kit/wait-for';
import { FORMATS, modelWith, useServers } from './asking.ts';

const AMBIENT = Object.fromEntries([
  ...['API_KEY', 'ADMIN_KEY', 'ORG_ID', 'PROJECT_ID'].map((name) => [`OPENAI_${name}`, 'ambient']),
  ...['API_KEY', 'AUTH_TOKEN', 'PROFILE'].map((name) => [`ANTHROPIC_${name}`, 'ambient']),
  ...['OPENAI', 'ANTHROPIC'].map((vendor) => [`${vendor}_CUSTOM_HEADERS`, 'X-Team: ambient']),
]);

describe('what is sent where', () => {
  const serve = useServers();
  const saved = process.env;
  afterEach(() => (process.env = saved));

  for (const format of FORMATS) {
    it(`sends nothing from the SDK's own variables on the ${format} format, and no key where none is set`, async () => {
      const [{ server }, other] = [await serve(format), await serve(format)];
      const ambient = { ...AMBIENT, OPENAI_BASE_URL: other.server.url, ANTHROPIC_BASE_URL: other.server.url };
      process.env = { ...saved, ...ambient };
      await modelWith(server.config(format).replace(/api_key.*/, ''), ambient).ask();
      const sent = Object.keys(server.requests[0].headers).filter((name) => name !== 'anthropic-version');
      expect(sent).to.have.members(['host', 'connection', 'content-type', 'content-length', 'user-agent']);
      expect(other.requests).to.deep.equal([]);
    });

    it(`follows no redirect on the ${format} format`, async () => {
      const other = await serve(format);
      const { failure } = await serve(format, {
        status: 307,
        headers: { location: `${other.server.url}/v1/messages` },
      });
      const { code, message } = await failure();
      expect(code).to.equal('llm.redirected');
      expect(message).to.include(other.server.url);
      expect(other.requests).to.deep.equal([]);
    });
  }

  it('keeps a path prefix and a query, and adds headers and secrets from the environment', async () => {
    const { server } = await serve('openai');
    const config = server
      .config('openai', 'headers = { "X-Team" = "payments", "Api-Key" = "env:GATEWAY" }')
      .replace('/v1/chat/completions', '/team/v1/?api-version=1&a=b%20c')
      .replace(MODEL_KEY, 'env:MY_KEY');
    const { ask } = modelWith(config, { MY_KEY: 'from-the-environment\n', GATEWAY: 'gateway-pass-phrase' });
    await ask({ messages: [{ role: 'user', content: 'payments from-the-environment gateway-pass-phrase' }] });
    const [{ url, headers, prompt }] = server.requests;
    expect(url).to.equal('/team/v1/chat/completions?api-version=1&a=b%20c');
    expect(headers).to.include({
      authorization: 'Bearer from-the-environment',
      'x-team': 'payments',
      'api-key': 'gateway-pass-phrase',
    });
    expect(prompt).to.match(/^payments \[REDACTED:\w+\] \[REDACTED:\w+\]$/);
  });

  it("turns a URL's user and password into basic authentication, and never shows them", async () => {
    const { server } = await serve('openai', { status: 404 });
    const { message } = await modelWith(
      `[llm.providers.a]\nendpoint = "${server.url.replace('//', '//me:p%40ss@')}"`,
    ).failure();
    expect(server.requests[0].headers.authorization).to.equal(`Basic ${btoa('me:p@ss')}`);
    expect(message).to.include(`at ${server.url}/v1/chat/completions`);
  });

  it('names a key that cannot be sent, without showing it', async () => {
    const { server } = await serve('openai');
    const { message, exitCode } = await modelWith(server.config().replace(MODEL_KEY, 'abc\u200bdef')).failure();
    expect(message)
      .to.match(/^llm.providers.scripted.api_key holds .* invisible/)
      .and.not.include('def');
    expect([exitCode, server.requests.length]).to.deep.equal([2, 0]);
  });

  describe('proxies', () => {
    it('goes through HTTP_PROXY, with or without a scheme, unless NO_PROXY lists the host', async () => {
      const [{ server }, { server: proxy }] = [await serve('openai', 'Direct.'), await serve('openai', 'Proxied.')];
      const answer = async (env) => (await modelWith(server.config(), env).ask()).text;
      expect(await answer({ HTTP_PROXY: proxy.url.replace('//', '//me:pw@') })).to.equal('Proxied.');
      expect(proxy.requests[0].url).to.equal(`${server.url}/v1/chat/completions`);
      expect(proxy.requests[0].headers['proxy-authorization']).to.equal(`Basic ${btoa('me:pw')}`);
      expect(await answer({ http_proxy: proxy.url.replace('http://', '') })).to.equal('Proxied.');
      expect(await answer({ HTTP_PROXY: proxy.url, NO_PROXY: 'example.com, 127.0.0.1' })).to.equal('Direct.');
      expect(await answer({ HTTP_PROXY: proxy.url, NO_PROXY: '::1/128,x/9,127.0.0.0/8' })).to.equal('Direct.');
      expect(await answer({ HTTP_PROXY: proxy.url, NO_PROXY: '10.0.0.0/8,127.0.0.0/99' })).not.to.equal('Direct.');
      expect(await answer({ HTTPS_PROXY: proxy.url })).to.equal('Direct.');
    });

    it('names a variable that is no URL', async () => {
      const { server } = await serve('openai');
      expect((await modelWith(server.config(), { HTTP_PROXY: 'http://' }).failure()).message).to.include('HTTP_PROXY');
    });
  });

  describe('connecting', () => {
    let listener, address, received, sockets, reply;
    beforeEach(async () => {
      [received, sockets, reply] = ['', [], ''];
      listener = createServer((socket) => {
        sockets.push(socket.on('error', () => undefined));
        socket.on('data', (data) => {
          received += data.toString();
          socket.write(reply);
        });
      });
      await once(listener.listen(0, '127.0.0.1'), 'listening');
      address = `127.0.0.1:${listener.address().port}`;
    });
    afterEach(() => {
      for (const socket of sockets) socket.destroy();
      listener.close();
    });
    const config = (seconds = 600) =>
      `[llm]\nconnect_timeout_secs = ${seconds}\n[llm.providers.a]\nendpoint = "https://${address}"\napi_key = "${MODEL_KEY}"`;

    it('tunnels https through HTTPS_PROXY, which never sees the key', async () => {
      reply = 'HTTP/1.1 403 Forbidden\r\ncontent-length: 0\r\n\r\n';
      const { message, hint } = await modelWith(config(), { HTTPS_PROXY: `http://${address}` }).failure();
      expect(received).to.include(`CONNECT ${address} `).and.not.include(MODEL_KEY);
      expect(message).to.include('403');
      expect(hint).to.include('HTTPS_PROXY is set');
    });

    it('gives up on a handshake that never ends', async () => {
      expect((await modelWith(config(0.1)).failure()).message).to.include('llm.connect_timeout_secs');
    });

    for (const proxied of [false, true]) {
      it(`can be interrupted while it waits for ${proxied ? 'a proxy' : 'the server'}`, async () => {
        const controller = new AbortController();
        const failing = modelWith(config(), proxied ? { HTTPS_PROXY: address } : {}).failure({
          signal: controller.signal,
        });
        await waitFor('the first bytes', () => received);
        controller.abort();
        expect((await failing).name).to.equal('AbortError');
        await waitFor('the socket to close', () => sockets.every((socket) => socket.closed));
      });
    }

    it('says when the server does not speak https', async () => {
      reply = 'HTTP/1.1 400 Bad Request\r\n\r\n';
      expect((await modelWith(config()).failure()).message).to.include('try http://');
    });

    it('says when nothing listens', async () => {
      await once(listener.close(), 'close');
      expect(await modelWith(config()).failure()).to.include({
        code: 'llm.unreachable',
        message: `Provider "a" cannot be reached at https://${address}/v1/chat/completions: connection refused.`,
      });
    });
  });
});
