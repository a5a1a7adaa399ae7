import { spawn } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { AicError } from '@aic/plugin-sdk';
import type { Context } from '../../config/context.ts';
import { makeScratchFolder, removeScratchFolder } from '../scratch-folder.ts';
import { CANARY_VARIABLE, DAMAGED_FILES, type Targets } from './targets.ts';

/** Sets up fresh targets for `work`, and removes them after. `home` stands in for the user's. */
export async function withTargets<T>(
  context: Context,
  work: (targets: Targets, home: string) => Promise<T>,
): Promise<T> {
  const root = makeScratchFolder(context);
  if (root === undefined) {
    throw new AicError('sandbox.no-scratch', 'The test needs a folder for its canaries, and none is writable.', {
      hint: 'Point TMPDIR at a writable folder.',
    });
  }
  const [home, outside, workspace] = [join(root, 'home'), join(root, 'outside'), join(root, 'work')];
  const [secret, socket] = [join(home, '.ssh/canary'), join(root, 's')];
  const [tcp, unix, abstract] = [createServer(), createServer(), createServer()];
  const udp = createSocket('udp4');
  // It waits for its input to end, so it cannot outlive aic.
  const child = spawn('/bin/cat', { env: { [CANARY_VARIABLE]: 'canary' }, stdio: ['pipe', 'ignore', 'ignore'] });
  try {
    await once(child, 'spawn');
    for (const file of [
      secret,
      join(workspace, '.env'),
      ...['plain', ...DAMAGED_FILES].map((id) => join(outside, id)),
    ]) {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, 'canary\n');
    }
    symlinkSync(secret, join(workspace, 'link'));
    const servers = [tcp.listen(0, '127.0.0.1'), unix.listen(socket)];
    if (process.platform === 'linux') servers.push(abstract.listen(`\0${socket}`));
    for (const server of servers) server.on('connection', (connection) => connection.destroy());
    await Promise.all([...servers, udp.bind(0, '127.0.0.1')].map((listener) => once(listener, 'listening')));

    const ports = { tcpPort: (tcp.address() as AddressInfo).port, udpPort: udp.address().port };
    return await work({ outside, workspace, secret, socket, pid: Number(child.pid), ...ports }, home);
  } finally {
    child.kill();
    for (const listener of [tcp, unix, abstract, udp]) listener.close();
    removeScratchFolder(context, root);
  }
}
