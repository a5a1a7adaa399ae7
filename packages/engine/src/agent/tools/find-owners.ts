import type { FunctionTool } from '@aic/plugin-sdk';
import { readDescriptorTables, type DescriptorTable } from '../../diagnostics/procfs/descriptors.ts';
import { decodeEndpoint, isListening, portOf, readSockets, type Socket } from '../../diagnostics/procfs/sockets.ts';
import { absolutePath, isWithin, realPath } from '../../policy/real-path.ts';
import { parameters } from './parameters.ts';

const MAX_LINES = 300;

type Input = { port?: number; pid?: number; path?: string };

/** In the sandbox `ss -p` and `lsof` cannot see other processes' descriptors. This reads only their links in /proc. */
export const findOwnersTool: FunctionTool<Input> = {
  name: 'find_owners',
  description: 'Like lsof: who holds a port or a path, or what a pid has open. By default, all listeners.',
  parameters: parameters({ port: 'integer', pid: 'integer', path: 'string' }),
  effect: 'read',
  run({ port, pid, path }, { host }) {
    const sockets = [...readSockets('/', 'tcp'), ...readSockets('/', 'udp')];
    const byTarget = new Map(sockets.map((socket) => [`socket:[${socket.inode}]`, socket]));
    const place = path === undefined ? undefined : realPath(absolutePath(path, host.cwd));
    const isWanted = (target: string, socket: Socket | undefined): boolean => {
      if (place !== undefined) return isWithin(target.replace(/ \(deleted\)$/, ''), place);
      if (port !== undefined) return socket !== undefined && [socket.local, socket.remote].map(portOf).includes(port);
      return pid !== undefined || (socket !== undefined && isListening(socket));
    };

    const tables = readDescriptorTables('/').filter(({ process }) => pid === undefined || process.pid === pid);
    const lines = tables.flatMap(({ process, targets }) =>
      targets.flatMap(([descriptor, target]) => {
        const socket = byTarget.get(target);
        if (!isWanted(target, socket)) return [];
        return `${process.name} (pid ${process.pid}) fd ${descriptor}: ${socket ? describeSocket(socket) : target}`;
      }),
    );
    return [...caveats(tables, lines.length), ...(lines.length > 0 ? lines.slice(0, MAX_LINES) : ['None found.'])].join(
      '\n',
    );
  },
};

function describeSocket(socket: Socket): string {
  const [local, remote] = [socket.local, socket.remote]
    .map(decodeEndpoint)
    .map(({ address, port }) => `${address}:${port}`);
  return `${socket.protocol} ${local ?? ''} ${isListening(socket) ? 'listening' : `to ${remote ?? ''} ${socket.state}`}`;
}

function caveats(tables: readonly DescriptorTable[], found: number): string[] {
  const hidden = tables.filter((table) => table.hidden).length;
  return [
    ...(hidden > 0 ? [`[aic] ${hidden} processes of other users cannot be seen without root.`] : []),
    ...(found > MAX_LINES ? [`[aic] The first ${MAX_LINES} of ${found}.`] : []),
  ];
}
