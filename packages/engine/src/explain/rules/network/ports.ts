import type { Failure, PortListener, Machine, ShellText } from '@aic/plugin-sdk';

/** In the ways that tools write one: `:3000`, `port 3000`, `('127.0.0.1', 3000)`, `port=3000`. */
export function portsIn(text: string): number[] {
  const written =
    /(?:(?:\d+\.\d+\.\d+\.\d+|localhost|[\]*|]|::1?|[ "']):|\/dev\/tcp\/[\w.]+\/|\bport\b[ =:"']*|(?:[\d.:]|localhost|["'])["'], )(\d{2,5})\b/gi;
  return [...text.matchAll(written)].map((match) => Number(match[1])).filter((port) => port < 65536);
}

/** The numbers in the command line that stand where a port may. */
export function typedPorts({ command }: Failure): number[] {
  return [...(command?.assignments ?? []), ...(command?.args ?? [])]
    .map(({ value }) => Number(/(?:^|^-p|[=:])(\d{2,5})(?:$|[/:])/.exec(value)?.[1]))
    .filter((port) => port < 65536);
}

/** The failed line with another port, if it names this one in just one word. */
export function withPort({ command, replace, sh }: Failure, port: number, other: number): ShellText {
  const pattern = new RegExp(`(^['"]?|^-p|[=:])${port}(?=$|[/:'"])`);
  const words = [...(command?.assignments ?? []), ...(command?.args ?? [])].filter(({ value }) => pattern.test(value));
  return words.length === 1
    ? replace(
        words[0],
        sh`${words[0]}`?.replace(pattern, (_, before: string) => `${before}${other}`),
      )
    : undefined;
}

export function freePort(listeners: readonly PortListener[], from: number): number {
  return listeners.some(({ port }) => port === from) ? freePort(listeners, from + 1) : from;
}

/** A machine on which `node`, pid 41, listens on loopback at these ports. For the rules' examples. */
export function listeningOn(...ports: number[]): Partial<Machine> {
  const process = { pid: 41, name: 'node' };
  return {
    listeners: () => Promise.resolve(ports.map((port) => ({ protocol: 'tcp', address: '127.0.0.1', port, process }))),
  };
}
