import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { HttpGate } from '@aic/engine/effects/http/http-gate';
import { httpServer } from '@aic/test-kit/http-server';
import { needsPrograms } from '@aic/test-kit/needs';
import { auditedEvents } from '@aic/test-kit/scratch-chat';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { waitFor } from '@aic/test-kit/wait-for';

const LOOPBACK = { address: '127.0.0.1', family: 4 };
const base64 = (text) => Buffer.from(text).toString('base64');
const failureOf = (work) =>
  work.then((response) => response.text()).then(expect.fail.bind(null, 'it succeeded'), (error) => error);

describe('gated HTTP', () => {
  const servers = [];
  afterEach(() => servers.splice(0).forEach((server) => server.close()));

  async function serve(answer = (_, response) => response.end('ok'), tls = undefined) {
    servers.push(await httpServer(answer, tls));
    return servers.at(-1);
  }

  function gateTo(url, settings = '', { env = {}, resolver = undefined, scratch = scratchHome(env) } = {}) {
    scratch.writeConfig(`[team."my.api"]\nurl = "${url}"\n${settings}`);
    const engine = scratchEngine(scratch);
    const gate = new HttpGate(engine, resolver);
    return { scratch, engine, gate, call: (request = {}) => gate.request(['team', 'my.api'], request) };
  }

  it("keeps the URL's prefix and query, returns any status, and audits the request", async () => {
    const server = await serve((_, response) => response.writeHead(422, { 'x-id': '7' }).end('no'));
    const { call, scratch } = gateTo(`${server.url}/prom/?org=1`);
    const query = new URLSearchParams({ q: 'a&b' });
    const response = await call({ method: 'POST', path: '/api/v1', query, body: 'é' });
    expect([response.status, response.headers.get('x-id'), await response.text()]).to.deep.equal([422, '7', 'no']);
    expect(server.requests[0]).to.include({ method: 'POST', url: '/prom/api/v1?org=1&q=a%26b', body: 'é' });
    expect(auditedEvents(scratch).at(-1)).to.deep.include({
      kind: 'http_request',
      data: { endpoint: 'team."my.api"', method: 'POST', path: '/api/v1' },
    });
  });

  for (const [settings, headers] of [
    ['auth = "env:TOKEN"', { authorization: 'Bearer from-the-environment' }],
    ['auth = "Bearer pasted-whole"', { authorization: 'Bearer pasted-whole' }],
    ['username = "ann"\npassword = "pä ss"', { authorization: `Basic ${base64('ann:pä ss')}` }],
    ['api_key = "aWQ6a2V5"', { authorization: 'ApiKey aWQ6a2V5' }],
    ['api_key = "id:key"', { authorization: 'ApiKey aWQ6a2V5' }],
    ['tenant = "a|b"', { 'x-scope-orgid': 'a|b' }],
    ['headers = { Authorization = "env:TOKEN" }', { authorization: 'from-the-environment' }],
  ]) {
    it(`sends ${settings.replace('\n', ', ')}, which the caller cannot replace`, async () => {
      const server = await serve();
      const forged = Object.fromEntries(Object.keys(headers).map((name) => [name.toUpperCase(), 'forged']));
      const { call } = gateTo(server.url, settings, { env: { TOKEN: 'from-the-environment\n' } });
      await (await call({ headers: { ...forged, Host: 'other' } })).text();
      expect(server.requests[0].headers).to.include({ ...headers, host: `127.0.0.1:${server.port}` });
    });
  }

  it("signs in with a URL's own password, and hides it even when it comes back encoded", async () => {
    const server = await serve(({ headers }, response) => response.end(`bad ${headers.authorization.slice(6)}`));
    const { call, engine } = gateTo(server.url.replace('//', '//ann:p%40ss@'));
    const answer = await (await call()).text();
    expect(answer).to.equal(`bad ${base64('ann:p@ss')}`);
    expect(engine.redactor.hideSecrets(answer)).to.match(/^bad \[REDACTED/);
  });

  it('names what is wrong with the table, and sends nothing', async () => {
    const server = await serve();
    for (const [url, settings, says] of [
      [`127.0.0.1:${server.port}`, '', 'is not an http:// or https:// URL'],
      ['', '', 'has no url'],
      [server.url, 'auth = "abcd"\nusername = "ann"', 'more than one way to sign in'],
      [server.url, 'auth = "ab\\ncd"', 'holds a line break'],
      [server.url, 'tenant = 7', 'tenant must be a string'],
      [server.url, 'headers = ["a"]', 'a table of strings'],
      [server.url, 'ca_file = "~/none.pem"', 'home/none.pem, which cannot be read'],
      [server.url, 'ca_file = "config.toml"', 'holds no PEM certificate'],
    ]) {
      const error = await failureOf(gateTo(url, settings).call());
      expect(error).to.include({ code: 'config.invalid', exitCode: 2 });
      expect(error.message).to.include(says);
    }
    expect((await failureOf(gateTo(server.url).gate.request([server.url]))).message).to.include('The config has no');
    expect(server.requests).to.deep.equal([]);
  });

  it('stays below the configured path', async () => {
    const server = await serve();
    const { call } = gateTo(`${server.url}/tenant`);
    for (const path of ['/../admin', '/%2e%2e/admin', '/a\\..\\..', '-other/a', '/a?b', '/a#b']) {
      expect((await failureOf(call({ path }))).code, path).to.equal('http.path');
    }
    expect(server.requests).to.deep.equal([]);
  });

  it('follows no redirect', async () => {
    const other = await serve();
    const server = await serve((_, response) => response.writeHead(307, { location: `${other.url}/in?t=1` }).end());
    const error = await failureOf(gateTo(server.url).call());
    expect(error.code).to.equal('http.redirected');
    expect(error.message).to.include(`to ${other.url}/in,`);
    expect(other.requests).to.deep.equal([]);
  });

  it('refuses a name of which any address is link-local', async () => {
    const server = await serve();
    for (const address of ['169.254.7.7', '::ffff:169.254.7.7', 'fe80::7', 'febf::7%lo']) {
      // The test's own server comes first, so that even a broken guard would reach nothing else.
      const resolver = async () => [LOOPBACK, { address, family: address.includes(':') ? 6 : 4 }];
      const { call, scratch } = gateTo(`http://api.test:${server.port}`, '', { resolver });
      expect((await failureOf(call())).code, address).to.equal('http.link-local');
      expect(auditedEvents(scratch).at(-1).kind).to.equal('http_blocked');
    }
    expect(server.requests).to.deep.equal([]);
  });

  it('connects to the addresses that it checked, with no second lookup', async () => {
    const server = await serve();
    const asked = [];
    const resolver = async (name) => asked.push(name) && [LOOPBACK];
    expect(await (await gateTo(`http://api.test:${server.port}`, '', { resolver }).call()).text()).to.equal('ok');
    expect(asked).to.deep.equal(['api.test']);
  });

  it('goes through a proxy, which may know names that this host does not', async () => {
    const proxy = await serve();
    const resolver = () => Promise.reject(Object.assign(new Error('unknown'), { code: 'ENOTFOUND' }));
    const env = { HTTP_PROXY: proxy.url };
    await (await gateTo('http://api.test/v1', '', { env, resolver }).call()).text();
    expect(proxy.requests[0].url).to.equal('http://api.test/v1');
    const direct = gateTo('http://api.test/v1', '', { env: { ...env, NO_PROXY: 'api.test' }, resolver });
    expect((await failureOf(direct.call())).message).to.equal('http://api.test cannot be reached: no such host.');
  });

  it('streams a body, and closes the connection when it is cancelled or aborted', async () => {
    let closed = 0;
    const server = await serve((_, response) => response.on('close', () => closed++).write('data: 1\n\n'));
    const { call } = gateTo(server.url);
    const reader = (await call({ timeoutSecs: Infinity })).body.getReader();
    expect(Buffer.from((await reader.read()).value).toString()).to.equal('data: 1\n\n');
    await reader.cancel();
    const controller = new AbortController();
    const open = await call({ signal: controller.signal });
    controller.abort(new Error('stopped'));
    expect((await failureOf(Promise.resolve(open))).message).to.equal('stopped');
    await waitFor('both connections to close', () => closed === 2);
  });

  it('bounds the size and the time of an answer, and tells of one that was cut', async () => {
    const server = await serve(({ url }, response) => {
      if (url === '/cut') response.write('a', () => response.destroy());
      else if (url === '/empty') response.writeHead(204).end();
      else if (url !== '/silent') response.write('a'.repeat(200));
    });
    const { call } = gateTo(server.url);
    expect((await failureOf(call({ maxBytes: 100 }))).code).to.equal('http.too-large');
    expect((await failureOf(call({ timeoutSecs: 0.1 }))).code).to.equal('http.timeout');
    expect((await failureOf(call({ path: '/silent', timeoutSecs: 0.1 }))).code).to.equal('http.timeout');
    expect((await failureOf(call({ path: '/cut' }))).message).to.include('before its answer was whole');
    expect((await call({ path: '/empty' })).status).to.equal(204);
  });

  it('trusts a private CA only through ca_file', async function () {
    needsPrograms(this, 'openssl');
    const scratch = scratchHome();
    const [key, cert] = [join(scratch.home, 'key.pem'), join(scratch.home, 'ca.pem')];
    const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -days 2 -addext';
    execFileSync('openssl', [...request.split(' '), 'subjectAltName=IP:127.0.0.1', '-keyout', key, '-out', cert], {
      stdio: 'ignore',
    });
    const server = await serve(undefined, { key: readFileSync(key, 'utf8'), cert: readFileSync(cert, 'utf8') });
    expect((await failureOf(gateTo(server.url, '', { scratch }).call())).hint).to.include('ca_file');
    expect(await (await gateTo(server.url, 'ca_file = "~/ca.pem"', { scratch }).call()).text()).to.equal('ok');
  });
});
