import { once } from 'node:events';
import { existsSync, statSync, utimesSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { chooseSessionSocket, socketOfSession } from '@aic/daemons/protocol/choose-session';
import { ask } from '@aic/daemons/protocol/client';
import { encodeFrame, readFrames } from '@aic/daemons/protocol/frames';
import { serve } from '@aic/daemons/protocol/server';
import { ensureRuntimeFolder } from '@aic/engine/store/runtime-folder';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';
import fc from 'fast-check';

async function messagesIn(stream) {
  const messages = [];
  for await (const body of readFrames(stream)) messages.push(JSON.parse(body));
  return messages;
}

function rawFrame(body, length = Buffer.byteLength(body)) {
  const header = Buffer.alloc(4);
  header.writeUInt32BE(length);
  return Buffer.concat([header, Buffer.from(body)]);
}

describe('frames', () => {
  it('reads the same messages however the bytes are split', async () => {
    const property = fc.asyncProperty(
      fc.array(fc.string({ unit: 'grapheme' })),
      fc.integer({ min: 1, max: 40 }),
      async (messages, size) => {
        const bytes = Buffer.concat(messages.map(encodeFrame));
        const chunks = [];
        for (let at = 0; at < bytes.length; at += size) chunks.push(bytes.subarray(at, at + size));
        expect(await messagesIn(Readable.from(chunks))).to.deep.equal(messages);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 50 });
  });
});

describe('a socket', () => {
  let socket, listener;
  const send = (bytes) => messagesIn(connect(socket).end(bytes));

  beforeEach(async () => {
    socket = join(ensureRuntimeFolder(scratchHome().paths), 'test.sock');
    const handlers = { Ping: () => 'Pong', GetRecentLines: ({ count }) => ({ Lines: ['x'.repeat(count)] }) };
    listener = await serve(socket, handlers, 'aicd');
  });
  afterEach(() => listener.close());

  it('is private, and answers several requests on one connection', async () => {
    expect(statSync(socket).mode & 0o777).to.equal(0o600);
    const requests = ['Ping', { GetRecentLines: { count: 2 } }];
    expect(await send(Buffer.concat(requests.map(encodeFrame)))).to.deep.equal(['Pong', { Lines: ['xx'] }]);
    expect(listener.requestCount).to.equal(2);
  });

  const bad = {
    'is not JSON': rawFrame('\x00\xff{'),
    'is not a known request': encodeFrame('constructor'),
    'object with one key': encodeFrame([]),
    'lacks a valid count': encodeFrame({ GetRecentLines: { count: -1 } }),
    'connect to the aicd socket': encodeFrame('ListSessions'),
    'past the limit': rawFrame('', 0xffffffff),
  };
  for (const [message, bytes] of Object.entries(bad)) {
    it(`answers "${message}" and carries on`, async () => {
      expect((await send(bytes))[0].Error.message).to.include(message);
      expect(await ask(socket, 'Ping', undefined)).to.deep.equal({ status: 'ok', answer: 'Pong' });
    });
  }

  it('refuses to send an answer past the limit', async () => {
    expect(await ask(socket, 'GetRecentLines', { count: 17e6 })).to.include({ status: 'refused' });
  });

  it('is not held up by a frame that never ends, even when closing', async () => {
    expect(await send(rawFrame('"Pi', 6))).to.deep.equal([]);
    const stalled = connect(socket).on('error', () => undefined);
    stalled.resume().write(rawFrame('"Pi', 6));
    expect(await ask(socket, 'Ping', undefined)).to.include({ status: 'ok' });
    await listener.close();
    expect(existsSync(socket)).to.equal(false);
    expect(await ask(socket, 'Ping', undefined)).to.include({ status: 'absent' });
  });

  it('gives up on a peer that never answers', async () => {
    const frozen = createServer((peer) => peer.resume()).listen(`${socket}2`);
    await once(frozen, 'listening');
    expect(await ask(`${socket}2`, 'Ping', undefined, 20)).to.include({ status: 'timeout' });
    frozen.close();
  });

  it('names a path that is too long', async () => {
    const error = await serve(`${socket}${'x'.repeat(100)}`, {}, 'aicd').catch((thrown) => thrown);
    expect(error.code).to.equal('socket.path-too-long');
  });
});

describe('choosing a session', () => {
  it('goes by the flag, the environment, the config, then the newest', () => {
    const { paths, write } = scratchHome();
    const [older, newer] = ['ab1', 'ab2'].map((id) => write(join(paths.runtime, `session-${id}.sock`), ''));
    utimesSync(older, 1, 1);
    const choose = (id, env, config) => chooseSessionSocket({ paths, env, config }, id);
    const config = { server: { socket_path: '/custom.sock' } };
    expect(choose('ab1', { AIC_SESSION_ID: 'ab2' }, config)).to.equal(older);
    expect(choose(undefined, { AIC_SESSION_ID: 'ab1' }, config)).to.equal(older);
    expect(choose(undefined, {}, config)).to.equal('/custom.sock');
    expect(choose(undefined, {}, {})).to.equal(newer);
    expect(() => socketOfSession(paths, 'ab')).to.throw('More than one');
    expect(() => socketOfSession(paths, '../x')).to.throw('not a session id');
  });
});

describe('a client that is busy itself', () => {
  it('does not take that for a silent server', async () => {
    const path = join(scratchHome().root, 'busy.sock');
    const server = createServer((socket) => socket.once('data', () => socket.end(encodeFrame('Pong'))));
    await once(server.listen(path), 'listening');
    try {
      const reply = ask(path, 'Ping', undefined, 300);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400);
      expect(await reply).to.include({ status: 'ok' });
    } finally {
      server.close();
    }
  });
});
