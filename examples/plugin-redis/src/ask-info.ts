import { connect } from 'node:net';

const TIMEOUT_MS = 2000;
const MAX_BYTES = 256 * 1024;
const LAST_REPLY = '\r\n+OK\r\n';

/** The fields of a server's `INFO`. `address` is `host:port`, or the path of a unix socket. */
export async function askInfo(address: string, password?: string): Promise<Record<string, string>> {
  const [, host, port] = /^\[?(.+?)]?:(\d+)$/.exec(address) ?? [];
  const socket = connect(host ? { host, port: Number(port) } : { path: address }).setEncoding('utf8');
  const timer = setTimeout(() => socket.destroy(new Error('it did not answer')), TIMEOUT_MS);
  const commands = [...(password ? [['AUTH', password]] : []), ['INFO'], ['QUIT']];
  socket.write(commands.map(encode).join(''));

  let replies = '';
  try {
    for await (const chunk of socket) {
      replies += chunk as string;
      if (replies.length > MAX_BYTES || replies.endsWith(LAST_REPLY)) break;
    }
  } finally {
    clearTimeout(timer);
  }
  if (!replies.includes('redis_version:')) throw new Error(/^-(.+)/m.exec(replies)?.[1] ?? 'it is not a Redis server');
  return Object.fromEntries([...replies.matchAll(/^(\w+):(.*)/gm)].map(([, key = '', value = '']) => [key, value]));
}

function encode(words: string[]): string {
  return `*${words.length}\r\n${words.map((word) => `$${Buffer.byteLength(word)}\r\n${word}\r\n`).join('')}`;
}
