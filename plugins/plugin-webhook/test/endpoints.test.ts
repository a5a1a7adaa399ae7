import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { connect } from 'node:net';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { waitFor } from '@aic/test-kit/wait-for';
import { expect } from 'chai';
import { parseListenAddress, refuseOpenDoor } from '../src/http/listen-address.ts';
import { listen } from '../src/http/listen.ts';
import { readSecret, readSettings } from '../src/settings.ts';
import { aGroup, anAlert, aPagerDutyEvent } from './payloads.ts';
import { hostOn, useReceivers } from './test-receiver.ts';

const SECRET = 'shared:sécret';
const BODY = JSON.stringify(aGroup(anAlert()), null, 1);

const sign = (text: string, secret = SECRET) => createHmac('sha256', secret).update(text).digest('hex');
const basic = (pair: string) => `Basic ${Buffer.from(pair).toString('base64')}`;

/** A connection that is written to by hand. */
function rawConnection(port: number, start: string) {
  const socket = connect(port, '127.0.0.1').on('error', () => undefined);
  const connection = { socket, answer: '', closed: new Promise((resolve) => socket.on('close', resolve)) };
  socket.on('data', (chunk) => (connection.answer += chunk.toString())).write(start);
  return connection;
}

describe("the webhook's endpoints", () => {
  const start = useReceivers();

  it('takes each sender at its own path, by POST or PUT', async () => {
    const { post, events, url } = await start();
    const answer = await post(aGroup(anAlert('A')));
    expect(answer).to.deep.equal({ status: 202, body: { received: 1, resolved: 0, deduped: 0, rate_limited: 0 } });
    await post(aGroup(anAlert('B')), { path: '/webhook/grafana/?team=db', method: 'PUT' });
    await post(aPagerDutyEvent('incident.triggered'), { path: '/webhook/pagerduty' });
    await post({ alert: 'D' }, { path: '/webhook' });
    expect(events('received').map(({ source }) => source)).to.deep.equal([
      'alertmanager',
      'grafana',
      'pagerduty',
      'generic',
    ]);

    expect((await post(aPagerDutyEvent('pagey.ping'), { path: '/webhook/pagerduty' })).status).to.equal(200);
    expect((await post(aGroup())).status).to.equal(200);
    expect(events('no_firing_alerts')).to.have.length(2);
    expect((await post(BODY, { path: '/webhook/other' })).status).to.equal(404);
    expect((await fetch(`${url}/webhook`)).status).to.equal(405);
    expect((await post('{')).status).to.equal(400);
    expect(events('failed')[0]?.reason).to.include('not valid');
    expect((await post(BODY, { headers: { 'content-encoding': 'gzip' } })).status).to.equal(415);
  });

  it('takes every kind of proof of the secret, and needs none for /health', async () => {
    const { post, url } = await start({ secret: SECRET });
    const now = String(Math.floor(Date.now() / 1000));
    const proofs = [
      { authorization: `bearer ${Buffer.from(SECRET).toString('latin1')}` },
      { authorization: basic(`anyone:${SECRET}`) },
      { authorization: basic(SECRET) },
      { 'x-aic-signature': sign(BODY) },
      { 'x-aic-signature': `sha256=${sign(BODY).toUpperCase()}`, authorization: basic('the:proxy') },
      { 'x-pagerduty-signature': `v1=${sign(BODY, 'old')}, v1=${sign(BODY)}` },
      { 'x-grafana-alerting-signature': sign(BODY) },
      { 'x-grafana-alerting-signature': sign(`${now}:${BODY}`), 'x-my-timestamp': now },
    ];
    for (const headers of proofs) expect((await post(BODY, { headers })).status, JSON.stringify(headers)).to.equal(202);
    expect(await (await fetch(`${url}/health`)).text()).to.equal('ok');
  });

  it('refuses a wrong proof before it reads the alert, and logs no credential', async () => {
    const { post, events } = await start({ secret: SECRET });
    const old = String(Math.floor(Date.now() / 1000) - 600);
    const proofs = [
      {},
      { authorization: 'Bearer' },
      { authorization: 'Bearer wrong-guess' },
      { authorization: basic(`${SECRET}:`) },
      { 'x-aic-signature': '' },
      { 'x-aic-signature': sign(`${BODY} `) },
      { 'x-aic-signature': sign(BODY).slice(0, 32) },
      { 'x-pagerduty-signature': `v2=${sign(BODY)}` },
      { 'x-grafana-alerting-signature': sign(BODY, 'other') },
      { 'x-grafana-alerting-signature': sign(`${old}:${BODY}`), 'x-grafana-alerting-timestamp': old },
    ];
    for (const headers of proofs) expect((await post(BODY, { headers })).status, JSON.stringify(headers)).to.equal(401);
    expect((await post('{')).status).to.equal(401);
    expect(events().map(({ action }) => action)).to.deep.equal(Array(proofs.length + 1).fill('unauthorized'));
    expect(events().at(-2)?.reason).to.include('clock');
    expect(JSON.stringify(events())).not.to.match(/wrong-guess|DiskFull/);
  });

  it('refuses a web page when there is no secret', async () => {
    const { post, orders } = await start();
    expect((await post(BODY, { headers: { origin: 'https://site.example' } })).status).to.equal(403);
    expect(orders).to.be.empty;
  });

  it('takes a body of 1 MiB, and refuses a larger one without waiting for it', async () => {
    const { post, port } = await start({ requestMs: 60_000 });
    expect((await post(BODY.padEnd(2 ** 20))).status).to.equal(202);
    expect((await post(BODY.padEnd(2 ** 20 + 1))).status).to.equal(413);

    const head = 'POST /webhook HTTP/1.1\r\nHost: x\r\n';
    const chunk = `100001\r\n${' '.repeat(0x100001)}\r\n`;
    for (const rest of [
      'Content-Length: 9999999\r\nExpect: 100-continue\r\n\r\n',
      `Transfer-Encoding: chunked\r\n\r\n${chunk}`,
    ]) {
      const connection = rawConnection(port, head + rest);
      expect(await waitFor('an answer', () => connection.answer)).to.match(/^HTTP\/1.1 413/);
      connection.socket.destroy();
    }
  });

  it('cuts off a sender that is silent, or slow with its headers or its body', async () => {
    const { port, events } = await start({ requestMs: 200 });
    const head = 'POST /webhook HTTP/1.1\r\nHost: x\r\n';
    const silent = rawConnection(port, '');
    const slow = [`${head}X-Slow: `, `${head}Content-Length: 999999\r\n\r\n`, `${head}Content-Length: 9999999\r\n\r\n`];
    const connections = slow.map((text) => rawConnection(port, text));
    const drip = setInterval(() => connections.forEach(({ socket }) => socket.write('a')), 20);
    await Promise.all([silent, ...connections].map(({ closed }) => closed)).finally(() => clearInterval(drip));
    expect(events('received')).to.be.empty;
  });

  it('outlives a sender that leaves halfway', async () => {
    const { port, post } = await start();
    const { socket } = rawConnection(
      port,
      'POST /webhook HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\nExpect: 100-continue\r\n\r\n',
    );
    await once(socket, 'data');
    socket.resetAndDestroy();
    expect((await post(BODY)).status).to.equal(202);
  });

  it('says so when its port is taken', async () => {
    const { port } = await start();
    const failure: unknown = await listen({ ip: '127.0.0.1', port }, () => Promise.resolve()).catch(
      (error: unknown) => error,
    );
    expect(String(failure)).to.include(`127.0.0.1:${port}: the port is already in use`);
  });
});

describe("the webhook's settings", () => {
  it('allows only loopback without a secret', () => {
    const check = (address: string, secret?: string) => () => refuseOpenDoor(parseListenAddress(address), secret);
    for (const address of ['127.0.0.1:9099', '127.8.0.1:1', 'localhost:9099', '[::1]:9099'])
      expect(check(address)).not.to.throw();
    for (const address of ['0.0.0.0:9099', ':9099', '[::]:9099', '192.0.2.1:9099', '[::ffff:192.0.2.1]:9099']) {
      expect(check(address)).to.throw('without a secret');
      expect(check(address, 'a-secret')).not.to.throw();
    }
    for (const address of [
      '9099',
      '127.0.0.1',
      '127.0.0.1:99999',
      '127.0.0.1.example:9099',
      'http://127.0.0.1:9099',
      '',
    ]) {
      expect(check(address, 'a-secret')).to.throw('listen_addr');
    }
  });

  it('prefers AIC_WEBHOOK_SECRET, takes an empty secret as none, and fails on one that is missing', async () => {
    const secretWith = async (setting: string, env = {}) => {
      const scratch = scratchHome(env);
      scratch.writeConfig(`[aicd.webhook]\nsecret = "${setting}"`);
      const { host } = hostOn(scratch);
      return readSecret(host, await readSettings(host)).catch(String);
    };
    expect(await secretWith('env:UNSET', { AIC_WEBHOOK_SECRET: 'from-env\n' })).to.equal('from-env');
    expect(await secretWith('in-config', { AIC_WEBHOOK_SECRET: '' })).to.equal('in-config');
    expect(await secretWith('')).to.equal(undefined);
    expect(await secretWith('env:UNSET')).to.include('$UNSET, which is not set');
  });
});
