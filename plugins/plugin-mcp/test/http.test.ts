import { httpServer } from '@aic/test-kit/http-server';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { waitFor } from '@aic/test-kit/wait-for';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { expect } from 'chai';
import { auditOf, chats, table, tool } from './mcp-home.ts';

const pong = { content: [{ type: 'text', text: 'pong' }] };

/** The official server, on the new protocol alone. */
function newServer() {
  const make = () => {
    const server = new McpServer({ name: 'new', version: '1' });
    server.registerTool('ping', { description: 'Pings.' }, () => pong);
    return server;
  };
  const handler = createMcpHandler(make, { legacy: 'reject' });
  return async ({ method, url, headers, body }, response) => {
    const answer = await handler.fetch(
      new Request(`http://${headers.host}${url}`, { method, headers, body: body || undefined }),
    );
    response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
  };
}

/** The old protocol, with sessions and answers as event streams. */
function oldServer(state = { session: 'one' }) {
  return ({ method: verb, headers, body }, response) => {
    if (verb !== 'POST') return response.end();
    const { id, method, params } = JSON.parse(body);
    if (method !== 'initialize' && headers['mcp-session-id'] !== state.session) {
      return response.writeHead(headers['mcp-session-id'] ? 404 : (state.refusal ?? 400)).end('No such session');
    }
    if (id === undefined) return response.writeHead(202).end();
    const result = {
      initialize: {
        protocolVersion: '2025-03-26',
        capabilities: { tools: {} },
        serverInfo: { name: 'old', version: '1' },
      },
      'tools/list': { tools: [tool('ping')] },
      'tools/call': pong,
    }[method];
    response.writeHead(200, { 'content-type': 'text/event-stream', 'mcp-session-id': state.session });
    if (params?.arguments?.cut) return response.write(': working\n\n', () => response.destroy());
    response.end(`data: ${JSON.stringify({ jsonrpc: '2.0', id, result })}\n\n`);
  };
}

describe('an HTTP MCP server', () => {
  const chat = chats();
  const servers = [];
  after(() => servers.forEach((server) => server.close()));

  async function serving(name, answer, settings = {}) {
    const server = await httpServer(answer);
    servers.push(server);
    return { ...server, config: table(name, { url: `${server.url}/mcp`, auto_approve: ['ping'], ...settings }) };
  }

  it("speaks the new protocol through aic's gate, with the config's credentials", async () => {
    const scratch = scratchHome({ KEY: 'a-key-for-the-server' });
    const { config, requests } = await serving('s', newServer(), { auth: 'env:KEY' });
    expect((await chat(scratch, config).call('s__ping')).text).to.equal('pong');
    const seen = new Set(requests.map(({ url, headers }) => `${url} ${headers.authorization}`));
    expect([...seen]).to.deep.equal(['/mcp Bearer a-key-for-the-server']);
    expect(auditOf(scratch).filter(({ kind }) => kind === 'http_request')).to.have.length(requests.length);
  });

  it('speaks the old one, starts a new session after a restart, and ends it with the chat', async () => {
    const state = { session: 'one' };
    const { config, requests } = await serving('s', oldServer(state));
    const { call, pipeline } = chat(scratchHome(), config);
    expect((await call('s__ping')).text).to.equal('pong');
    state.session = 'two';
    expect((await call('s__ping')).text).to.equal('pong');
    expect(requests.filter(({ body }) => body.includes('tools/call'))).to.have.length(2);
    pipeline.close();
    await waitFor('the farewell', () =>
      requests.some(({ method, headers }) => method === 'DELETE' && headers['mcp-session-id'] === 'two'),
    );
  });

  it('works with an old server that fails on the new greeting', async () => {
    const { config } = await serving('s', oldServer({ session: 'one', refusal: 500 }));
    expect((await chat(scratchHome(), config).call('s__ping')).text).to.equal('pong');
  });

  it('fails a call whose answer is cut off, and does not repeat it', async () => {
    const { config, requests } = await serving('s', oldServer(), { timeout_secs: 15 });
    expect((await chat(scratchHome(), config).call('s__ping', { cut: true })).status).to.equal('error');
    expect(requests.filter(({ body }) => body.includes('tools/call'))).to.have.length(1);
  });

  it('goes on without a slow server, whose tools join when it answers', async () => {
    let wake;
    const awake = new Promise((resolve) => (wake = resolve));
    const answer = oldServer();
    const slow = await serving('slow', (...call) => awake.then(() => answer(...call)), { startup_wait_secs: 0.05 });
    const quick = await serving('quick', oldServer());
    const { names, warnings, call } = chat(scratchHome(), slow.config + quick.config);
    expect(await names()).to.deep.equal(['quick__ping']);
    expect(warnings).to.have.length(1);
    expect(warnings[0]).to.include('MCP server slow are skipped until it answers');
    wake();
    await waitFor('the late tools', async () => (await names()).includes('slow__ping'));
    expect((await call('slow__ping')).text).to.equal('pong');
  });

  it('tells doctor what is wrong with each server', async () => {
    const elsewhere = await serving('elsewhere', oldServer());
    const all = await Promise.all([
      serving('dead', oldServer()),
      serving('locked', (_, response) => response.writeHead(401).end('token expired')),
      serving('site', (_, response) => response.writeHead(404).end('<html>Not found</html>')),
      serving('moved', (_, response) => response.writeHead(307, { location: elsewhere.url }).end()),
      serving('good', oldServer()),
    ]);
    all[0].close();
    const { status, detail, remedy } = await chat(scratchHome(), all.map(({ config }) => config).join('')).doctor();
    expect(status).to.equal('fail');
    expect(detail)
      .to.match(/dead: \S+ cannot be reached/)
      .and.include('locked: It answered HTTP 401: token expired')
      .and.include('site: It answered HTTP 404.')
      .and.include('aic follows no redirect')
      .and.include('good has 1 tool.');
    expect(remedy).to.include('Check auth or headers in [mcp.servers.locked]');
    expect(elsewhere.requests).to.deep.equal([]);
  });

  it('passes doctor, or warns of a misspelt auto_approve', async () => {
    const { config } = await serving('s', oldServer());
    expect(await chat(scratchHome(), config).doctor()).to.deep.equal({ status: 'pass', detail: 's has 1 tool.' });
    const misspelt = await chat(scratchHome(), config.replace('"ping"', '"pign"')).doctor();
    expect(misspelt).to.include({ status: 'warn', detail: 's has 1 tool. auto_approve names no such tool: pign.' });
  });
});
