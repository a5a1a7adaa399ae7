import type { Failure, OpenRule, PortListener, PatternRule, RuleAnswer } from '@aic/plugin-sdk';
import { slipCost } from '../matching/nearest.ts';
import { listeningOn, portsIn, typedPorts, withPort } from './ports.ts';

const LOOPBACK = /localhost|127\.\d+\.\d+\.\d+|::1\b|0\.0\.0\.0/;
const MAX_SHOWN = 6;

/** By usual port: the service, and what its server's process is called. */
const SERVICES = new Map<number, [name: string, process: RegExp]>([
  [22, ['SSH', /^sshd/]],
  [3306, ['MySQL', /^(?:mysqld|mariadbd)/]],
  [5432, ['PostgreSQL', /^post(?:gres|master)/]],
  [5672, ['RabbitMQ', /^rabbitmq/]],
  [6379, ['Redis', /^(?:redis|valkey)-server/]],
  [11211, ['memcached', /^memcached/]],
  [27017, ['MongoDB', /^mongod/]],
]);

const CURL_CODES = new Map([
  [6, "the host's name could not be resolved"],
  [7, 'it could not connect to the server'],
  [22, 'the server answered with an HTTP error, 400 or above'],
  [28, 'the request timed out'],
  [35, 'the TLS handshake failed'],
  [52, 'the server closed the connection without an answer'],
  [60, "the server's certificate could not be verified"],
]);

const describe = ({ port, process }: PortListener): string =>
  `${port}${process ? ` (${process.name}, pid ${process.pid})` : ''}`;

export const connectionRefused: PatternRule = {
  id: 'network.connection-refused',
  pattern:
    /connection refused|ECONNREFUSED|Couldn't connect to server|Could not connect to server|Can't connect to (?:MySQL )?server on .*\(11[15]\)/i,
  async explain({ line, text }, failure) {
    const { local, machine, record, search } = failure;
    const mentions = search(LOOPBACK).filter(
      (hit) => Math.abs(hit.line - line) <= 60 && /http|connect/i.test(hit.text) && portsIn(hit.text).length > 0,
    );
    // The address is in the message, or in a traceback's source line, or else in the command.
    const places = [
      text,
      ...mentions.filter((hit) => /^\s|Error/.test(hit.text)).map((hit) => hit.text),
      record.command ?? '',
    ];
    const remote =
      /(?:connect to|connection to|Connecting to|server at|dial tcp|ECONNREFUSED) (?:host |server at |Redis at )?"?([\w-]+(?:\.[\w-]+)+)/i.exec(
        text,
      )?.[1];
    if (!local || (remote !== undefined && !LOOPBACK.test(remote))) return undefined;
    const place = places.find((candidate) => LOOPBACK.test(candidate));
    const [port] =
      place === undefined
        ? []
        : [...portsIn(place), ...typedPorts(failure), ...(/Can't connect to/.test(text) ? [3306] : [])];
    const listeners = (await machine.listeners())?.filter(({ protocol }) => protocol === 'tcp');
    if (port === undefined || !listeners) return undefined;
    return (
      proxyDown(failure, port, listeners) ??
      onOtherAddress(text, port, listeners) ??
      nothingThere(failure, port, listeners)
    );
  },
  examples: {
    fires: [
      {
        command: 'curl localhost:8008/a',
        output: "curl: (7) Failed to connect to localhost port 8008 after 0 ms: Couldn't connect to server",
        machine: listeningOn(22, 8080),
        cause: '8080 (node, pid 41)',
        fix: 'curl localhost:8080/a',
      },
      {
        command: 'node a.js',
        output: 'Error: connect ECONNREFUSED 127.0.0.1:5432',
        machine: listeningOn(22),
        cause: 'PostgreSQL',
      },
      {
        command: 'node a.js',
        output: 'Error: connect ECONNREFUSED ::1:3000',
        machine: listeningOn(3000),
        cause: 'only on 127.0.0.1',
      },
    ],
    quiet: [
      {
        command: 'curl db.example.com:8008',
        output: 'curl: (7) Failed to connect to db.example.com port 8008: Connection refused',
      },
    ],
  },
};

/** With -s, curl says why it failed only in its exit code. */
export const silentCurl: OpenRule = {
  id: 'network.silent-curl',
  async match(failure) {
    const { command, lines, record } = failure;
    const meaning = CURL_CODES.get(record.exit_code);
    const isLast = record.command?.trimEnd().endsWith(failure.sh`${command}` ?? '');
    if (command?.program !== 'curl' || !isLast || meaning === undefined || lines.length > 0) return undefined;
    const asIfSaid = { line: 0, text: 'Connection refused', first: '', second: '', third: '' };
    const refusal = record.exit_code === 7 ? await connectionRefused.explain(asIfSaid, failure) : undefined;
    return refusal ?? { cause: `curl exited with ${record.exit_code}: ${meaning}. With -sS it prints its errors.` };
  },
  examples: {
    fires: [
      {
        command: 'curl -s localhost:9000',
        output: '',
        exitCode: 7,
        machine: listeningOn(22),
        cause: 'nothing listens on port 9000',
      },
      { command: 'curl -sf a.example', output: '', exitCode: 22, cause: 'HTTP error' },
    ],
    quiet: [{ exitCode: 1 }, { command: 'curl -s localhost:9000 | ./check' }],
  },
};

function proxyDown({ command, machine }: Failure, port: number, listeners: PortListener[]): RuleAnswer | undefined {
  const settings = ['https_proxy', 'http_proxy', 'all_proxy']
    .flatMap((name) => [name, name.toUpperCase()])
    .map((name) => `${name}=${machine.variable(name) ?? ''}`);
  const setting = [...(command?.assignments.map(({ value }) => value) ?? []), ...settings].find(
    (text) => /^\w+_proxy=/i.test(text) && portsIn(text).includes(port),
  );
  if (setting === undefined || listeners.some((listener) => listener.port === port)) return undefined;
  return {
    cause: `The connection was refused by the proxy that ${setting.split('=')[0] ?? ''} names: nothing listens on port ${port}.`,
  };
}

function onOtherAddress(message: string, port: number, listeners: PortListener[]): RuleAnswer | undefined {
  const onPort = listeners.filter((listener) => listener.port === port);
  const [first] = onPort;
  if (!first) return undefined;
  const tried = /::1\b|127\.\d+\.\d+\.\d+/.exec(message)?.[0] ?? '127.0.0.1';
  const reaches = onPort.some(
    ({ address }) => address === tried || address === '::' || (address === '0.0.0.0' && tried !== '::1'),
  );
  return {
    cause: reaches
      ? `The connection was refused, but there is a listener on port ${describe(first)} now. It may still have been starting.`
      : `The connection to ${tried} was refused: the listener on port ${describe(first)} is only on ${first.address}.`,
  };
}

function nothingThere(failure: Failure, port: number, all: PortListener[]): RuleAnswer {
  const listeners = all.filter((listener, index) => all.findIndex((other) => other.port === listener.port) === index);
  const [service, server] = SERVICES.get(port) ?? [];
  const refused = `The connection was refused: nothing listens on port ${port}${service === undefined ? '' : `, the usual port of ${service}`}.`;
  const sameServer = listeners.filter(({ process }) => server?.test(process?.name ?? ''));
  const swapped = listeners.filter((other) => slipCost(String(port), String(other.port)) <= 1);
  const [likely, rival] = sameServer.length > 0 ? sameServer : swapped;
  if (likely && !rival)
    return {
      cause: `${refused} There is a listener on ${describe(likely)}.`,
      fixes: [{ command: withPort(failure, port, likely.port), why: `Use port ${likely.port}.` }],
    };
  const closest = listeners.toSorted((a, b) => Math.abs(a.port - port) - Math.abs(b.port - port)).slice(0, MAX_SHOWN);
  return {
    cause: `${refused} ${closest.length > 0 ? `Ports that do have a listener: ${closest.map(describe).join(', ')}.` : 'No TCP port has a listener.'}`,
  };
}
