import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { waitFor } from './wait-for.ts';

export interface RealServer {
  url: string;
  /** `127.0.0.1:PORT` */
  address: string;
  pid: number | undefined;
  /** With SIGKILL. */
  stop(): Promise<void>;
}

export interface ServerPlan extends Pick<SpawnOptions, 'cwd' | 'env' | 'uid' | 'gid'> {
  /** It must make the server listen on that address alone. */
  argv(address: string, port: number): [string, ...string[]];
  /** Answers 200 once the server is ready. */
  readyPath: string;
}

const START_TIMEOUT_MS = 170_000;
const LOG_KEPT = 4000;

/** Starts a program on a free loopback port, and waits until it answers. It ends with the test process at the latest. */
export async function startServer(plan: ServerPlan): Promise<RealServer> {
  const port = await freePort();
  const address = `127.0.0.1:${port}`;
  const url = `http://${address}`;
  const [program, ...args] = plan.argv(address, port);
  const { cwd, env = { PATH: process.env.PATH }, uid, gid } = plan;
  const child = spawn(program, args, { cwd, env, uid, gid, stdio: ['ignore', 'pipe', 'pipe'] });
  let log = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk: Buffer) => (log = (log + chunk.toString()).slice(-LOG_KEPT)));
  }
  await once(child, 'spawn');
  const exited = once(child, 'exit');
  const kill = (): void => void child.kill('SIGKILL');
  process.once('exit', kill);
  const stop = async (): Promise<void> => {
    process.off('exit', kill);
    kill();
    await exited;
  };

  const isReady = async (): Promise<boolean> => {
    if (child.exitCode !== null || child.signalCode !== null) throw new Error(`${program} ended:\n${log}`);
    const response = await fetch(url + plan.readyPath).catch(() => sleep(100));
    await response?.arrayBuffer();
    return response?.ok === true;
  };
  await waitFor(() => `${program} to start:\n${log}`, isReady, START_TIMEOUT_MS).catch(async (error: unknown) => {
    await stop();
    throw error;
  });
  return { url, address, pid: child.pid, stop };
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
