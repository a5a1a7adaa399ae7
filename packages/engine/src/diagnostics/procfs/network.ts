import { readText, rows, tryText } from './read.ts';

const REJECT_ROUTE = 0x200;

/** The `Tcp` and `TcpExt` counters of this network namespace, by name. */
export function readTcpCounters(root: string): Partial<Record<string, number>> {
  const lines = ['snmp', 'netstat'].flatMap((file) => rows(tryText(root, `/proc/net/${file}`) ?? ''));
  return Object.fromEntries(
    ['Tcp:', 'TcpExt:'].flatMap((label) => {
      const [names = [], values = []] = lines.filter(([first]) => first === label);
      return names.map((name, index) => [name, Number(values[index])]);
    }),
  );
}

export interface InterfaceCounters {
  receivedBytes: number;
  packets: number;
  errors: number;
}

/** From `/proc`, since `/sys/class/net` shows the namespace of whoever mounted it. */
export function readInterfaces(root: string): Map<string, InterfaceCounters> {
  const lines = rows(readText(root, '/proc/net/dev').replaceAll(':', ' ')).slice(2);
  return new Map(
    lines.map(([name = '', ...fields]) => {
      const field = (index: number): number => Number(fields[index]);
      return [name, { receivedBytes: field(0), packets: field(1) + field(9), errors: field(2) + field(10) }];
    }),
  );
}

/** The main table's routes that lead out of the host. */
export function readRoutes(root: string): { device: string; isDefault: boolean }[] {
  const v4 = rows(readText(root, '/proc/net/route'))
    .slice(1)
    .map(([device = '', , , flags = '', , , , mask]) => ({
      device,
      flags,
      isDefault: Number(`0x${mask ?? ''}`) === 0,
    }));
  const v6 = rows(tryText(root, '/proc/net/ipv6_route') ?? '')
    // Every interface that is up has link-local and multicast routes.
    .filter(([destination = '']) => !/^(?:fe80|ff)/.test(destination))
    .map(([, prefix, , , , , , , flags = '', device = '']) => ({ device, flags, isDefault: prefix === '00' }));
  return [...v4, ...v6].filter(({ device, flags }) => device !== 'lo' && (parseInt(flags, 16) & REJECT_ROUTE) === 0);
}

/** Null if there is no `resolv.conf` to read. */
export function readNameservers(root: string): string[] | null {
  const text = tryText(root, '/etc/resolv.conf');
  return text === undefined ? null : rows(text).flatMap(([key, address]) => (key === 'nameserver' && address) || []);
}
