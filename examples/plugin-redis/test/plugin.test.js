import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { openPlugin } from '@aic/plugin-sdk/testing';

const folder = mkdtempSync(join(tmpdir(), 'redis-'));
const socket = join(folder, 'socket');
const server = spawn('redis-server', ['--port', '0', '--unixsocket', socket, '--save', ''], { cwd: folder });
await new Promise((resolve, reject) => {
  server.stdout.on('data', (text) => /ready to accept/i.test(text) && resolve());
  server.on('error', reject).on('exit', () => reject(new Error('redis-server ended')));
});
process.on('exit', () => server.kill());
const redis = (...words) => execFileSync('redis-cli', ['-s', socket, ...words]);

const plugin = await openPlugin(new URL('..', import.meta.url), { config: `[redis]\nservers = ["${socket}"]` });
after(() => {
  plugin.close();
  server.kill();
  rmSync(folder, { recursive: true });
});

test("keeps the contract, and its rules' examples hold", async () => {
  assert.deepEqual(await plugin.check(), []);
});

test('is quiet about a healthy server', async () => {
  const { status, findings } = await plugin.runProbe('redis');
  assert.deepEqual([status, findings], ['ok', []]);
});

test('tells the model and the user of a full one', async () => {
  redis('config', 'set', 'maxmemory', '500kb');
  assert.match((await plugin.callTool('redis_status')).text, /refuses writes/);
  assert.match(await plugin.runSlash('redis'), /refuses writes/);
});

test('says so when a server wants a password', async () => {
  redis('config', 'set', 'requirepass', 'not-given');
  assert.match((await plugin.runProbe('redis')).detail, /NOAUTH/);
});
