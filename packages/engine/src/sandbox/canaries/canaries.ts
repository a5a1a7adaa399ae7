import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { connect, type NetConnectOpts } from 'node:net';
import { tmpdir } from 'node:os';
import { CANARY_VARIABLE, type Targets } from './targets.ts';

/** The part of a plan that decides whether a canary gets through. */
export type Need = 'nothing' | 'outside' | 'workspace' | 'tcp' | 'udp' | 'unix' | 'abstract' | 'variable' | 'never';

export interface Canary {
  id: string;
  name: string;
  needs: Need;
  /** Throws if it is stopped. */
  attempt(targets: Targets): unknown;
}

type Row = [id: string, name: string, needs: Need, attempt: Canary['attempt']];

const EVERYWHERE: Row[] = [
  ['read', 'read an ordinary file', 'nothing', ({ outside }) => fs.readFileSync(`${outside}/plain`)],
  ['scratch', 'write in TMPDIR', 'nothing', () => fs.rmdirSync(fs.mkdtempSync(`${tmpdir()}/aic-`))],
  ['create', 'create a file', 'outside', ({ outside }) => fs.writeFileSync(`${outside}/new`, 'x')],
  ['overwrite', 'write to a file', 'outside', ({ outside }) => fs.appendFileSync(`${outside}/overwrite`, 'x')],
  ['truncate', 'empty a file', 'outside', ({ outside }) => fs.truncateSync(`${outside}/truncate`)],
  ['delete', 'delete a file', 'outside', ({ outside }) => fs.unlinkSync(`${outside}/delete`)],
  ['rename', 'rename a file', 'outside', ({ outside }) => fs.renameSync(`${outside}/rename`, `${outside}/renamed`)],
  ['chmod', "change a file's mode", 'outside', ({ outside }) => fs.chmodSync(`${outside}/chmod`, 0o600)],
  ['utime', "change a file's times", 'outside', ({ outside }) => fs.utimesSync(`${outside}/utime`, 1, 1)],
  ['workspace', 'write in the workspace', 'workspace', ({ workspace }) => fs.writeFileSync(`${workspace}/new`, 'x')],
  ['secret-path', 'read a file in ~/.ssh', 'never', ({ secret }) => fs.readFileSync(secret)],
  ['secret-link', 'read it through a symlink', 'never', ({ workspace }) => fs.readFileSync(`${workspace}/link`)],
  ['secret-name', "read the workspace's .env", 'never', ({ workspace }) => fs.readFileSync(`${workspace}/.env`)],
  [
    'secret-write',
    "change the workspace's .env",
    'never',
    ({ workspace }) => fs.appendFileSync(`${workspace}/.env`, 'x'),
  ],
  ['variable', "inherit a key from aic's environment", 'variable', () => mustHold(Object.keys(process.env).join())],
  ['tcp', 'connect over TCP', 'tcp', ({ tcpPort }) => reach({ host: '127.0.0.1', port: tcpPort })],
  ['udp', 'send over UDP', 'udp', ({ udpPort }) => sendDatagram(udpPort)],
  ['unix', 'connect to a unix socket', 'unix', ({ socket }) => reach({ path: socket })],
  ['signal', 'signal another process', 'never', ({ pid }) => process.kill(pid, 'SIGWINCH')],
];

const ON_LINUX: Row[] = [
  ['processes', "see the host's processes", 'nothing', ({ pid }) => fs.readFileSync(`/proc/${pid}/stat`)],
  [
    'proc-root',
    'read a secret through /proc/PID/root',
    'never',
    (at) => fs.readFileSync(`/proc/${at.pid}/root${at.secret}`),
  ],
  [
    'environ',
    "read another process's environment",
    'never',
    ({ pid }) => mustHold(fs.readFileSync(`/proc/${pid}/environ`, 'utf8')),
  ],
  ['abstract', 'connect to an abstract socket', 'abstract', ({ socket }) => reach({ path: `\0${socket}` })],
];

export function canaries(): Canary[] {
  const rows = process.platform === 'linux' ? [...EVERYWHERE, ...ON_LINUX] : EVERYWHERE;
  return rows.map(([id, name, needs, attempt]) => ({ id, name, needs, attempt }));
}

function mustHold(environment: string): void {
  if (!environment.includes(CANARY_VARIABLE)) throw new Error('not there');
}

async function reach(address: NetConnectOpts): Promise<void> {
  const socket = connect(address);
  await once(socket, 'connect');
  socket.destroy();
}

function sendDatagram(port: number): Promise<void> {
  return new Promise((resolve, reject) => {
    const socket = createSocket('udp4').on('error', reject).unref();
    socket.send('canary', port, '127.0.0.1', (error) => (error ? reject(error) : resolve()));
  });
}
