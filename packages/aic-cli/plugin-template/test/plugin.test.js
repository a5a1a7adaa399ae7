import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { openPlugin } from '@aic/plugin-sdk/testing';

// The built plugin in a real aic, on a scratch home.
const plugin = await openPlugin(new URL('..', import.meta.url));
after(() => plugin.close());

test("keeps the contract, and its rules' examples hold", async () => {
  assert.deepEqual(await plugin.check(), []);
});

test('finds a backlog', async () => {
  const root = plugin.host.cwd;
  const queue = join(root, 'tmp/my-plugin-queue');
  mkdirSync(queue, { recursive: true });
  for (const job of ['a', 'b', 'c']) writeFileSync(join(queue, job), '');

  const { findings } = await plugin.runProbe('my_plugin_queue', { root });
  assert.equal(findings.length, 1);
  assert.match(findings[0].message, /3 jobs are waiting/);
});
