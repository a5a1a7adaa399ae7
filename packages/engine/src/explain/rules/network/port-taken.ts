import type { Failure, Hit, PatternRule, RuleAnswer } from '@aic/plugin-sdk';
import { processName } from '../advice/prose.ts';
import { freePort, listeningOn, portsIn, typedPorts, withPort } from './ports.ts';

const HTTP_SERVER_PORT = 8000;

export async function explainPortTaken(hit: Hit, failure: Failure): Promise<RuleAnswer | undefined> {
  const { command, lines, local, machine, replace, sh } = failure;
  const listeners = (await machine.listeners()) ?? [];
  const holderOf = (port: number): (typeof listeners)[number] | undefined =>
    listeners.find((listener) => listener.port === port);
  const [said] = portsIn(hit.text);
  const typed = typedPorts(failure);
  const usesDefault = typed.length === 0 && command?.args.at(-1)?.value === 'http.server';
  // Python does not say which port, but its traceback or its command line often does.
  const nearby = lines
    .filter(({ line }) => Math.abs(line - hit.line) <= 30)
    .flatMap(({ text }) => portsIn(text.slice(0, 300)));
  const script = portsIn(machine.read(command?.verb?.value ?? '', 16_384) ?? '');
  const candidates = [typed, nearby, usesDefault ? [HTTP_SERVER_PORT] : [], script].map((ports) =>
    [...new Set(ports)].filter(holderOf),
  );
  const port = said ?? candidates.find((ports) => ports.length === 1)?.[0];
  if (port === undefined) return undefined;

  const holder = holderOf(port);
  if (!holder)
    return {
      cause: `Port ${port} was already in use.${local && listeners.length > 0 ? ' Nothing listens on it now: it has been let go since, or the program binds it twice.' : ''}`,
    };
  const who = holder.process ? processName(holder.process) : "another user's process";
  const other = freePort(listeners, port + 1);
  const elsewhere = usesDefault ? replace(command, sh`${command} ${String(other)}`) : withPort(failure, port, other);
  const pid = local && holder.process ? String(holder.process.pid) : undefined;
  return {
    cause: `Port ${port} is already in use${local ? ':' : '. On this machine,'} ${who} listens on it.`,
    fixes: [
      { command: elsewhere, why: `Use port ${other}, which is free.` },
      { command: sh`ps -o pid,user,etime,args -p ${pid}`, why: 'See what it is before you stop it.' },
      { command: pid === '1' ? undefined : sh`kill ${pid}`, why: `Stop ${who}.` },
    ],
  };
}

export const portTaken: PatternRule = {
  id: 'network.port-taken',
  pattern: /address (?:already )?in use|EADDRINUSE|port \d+ (?:is|was) (?:already )?in use/i,
  explain: explainPortTaken,
  examples: {
    fires: [
      {
        command: 'PORT=3000 node a.js',
        output: 'Error: listen EADDRINUSE: address already in use :::3000',
        machine: listeningOn(3000, 3001),
        cause: 'node (pid 41)',
        fix: 'PORT=3002 node a.js',
      },
      {
        command: 'python3 -m http.server',
        output: 'OSError: [Errno 98] Address already in use',
        machine: listeningOn(8000),
        fix: 'python3 -m http.server 8001',
      },
      {
        command: 'npm start',
        output: 'listen tcp :80: bind: address already in use',
        machine: listeningOn(80),
        fix: 'ps -o pid,user,etime,args -p 41',
      },
      {
        command: null,
        output: 'Error: listen EADDRINUSE: address already in use :::3000',
        machine: listeningOn(),
        cause: 'Port 3000',
      },
    ],
    quiet: [
      { output: 'Port 3000 is in use, trying another one...\nlistening on 3001\nTypeError: a is not a function' },
    ],
  },
};

export const privilegedPort: PatternRule = {
  id: 'network.privileged-port',
  pattern: /listen EACCES|bind.*permission denied|^PermissionError: \[Errno 13\] Permission denied$/i,
  async explain({ text }, failure) {
    const { machine, search } = failure;
    const [port] = [
      ...portsIn(text),
      ...(/bind/.test(text) || search(/\.bind\(/).length > 0 ? typedPorts(failure) : []),
    ];
    const firstOpen = Number(machine.read('/proc/sys/net/ipv4/ip_unprivileged_port_start') ?? 1024);
    if (port === undefined || port >= firstOpen || machine.uid === 0) return undefined;
    const other = freePort((await machine.listeners()) ?? [], 8000 + port);
    return {
      cause: `Permission denied on port ${port}: only root may listen on a privileged port, one below ${firstOpen}.`,
      fixes: [{ command: withPort(failure, port, other), why: `Use port ${other}.` }],
    };
  },
  examples: {
    fires: [
      {
        command: 'serve --port=80',
        output: 'Error: listen EACCES: permission denied 0.0.0.0:80',
        machine: { ...listeningOn(), uid: 7, read: () => '1024' },
        fix: 'serve --port=8080',
      },
    ],
    quiet: [{ output: 'Error: listen EACCES: permission denied /run/a.sock' }],
  },
};
