import { BlockList, isIP } from 'node:net';
import { AicError } from '@aic/plugin-sdk';

export interface ListenAddress {
  ip: string;
  port: number;
}

const FORM = /^(?:\[(?<v6>[^\]]+)\]|(?<name>[^:]*)):(?<port>\d{1,5})$/;
const NAMES = new Map([
  ['localhost', '127.0.0.1'],
  ['', '0.0.0.0'],
]);

/** No other name than `localhost` is taken, since what a name resolves to may change. */
export function parseListenAddress(text: string): ListenAddress {
  const { v6, name = '', port } = FORM.exec(text.trim())?.groups ?? {};
  const ip = v6 ?? NAMES.get(name.toLowerCase()) ?? name;
  if (isIP(ip) && Number(port) >= 1 && Number(port) <= 65_535) return { ip, port: Number(port) };
  throw new AicError('config.invalid', `aicd.webhook.listen_addr is "${text}", which is no IP address and port.`, {
    hint: 'Write it like "127.0.0.1:9099" or "[::1]:9099".',
    exitCode: 2,
  });
}

export function formatAddress({ ip, port }: ListenAddress): string {
  return isIP(ip) === 6 ? `[${ip}]:${port}` : `${ip}:${port}`;
}

export function refuseOpenDoor(address: ListenAddress, secret: string | undefined): void {
  const loopback = new BlockList();
  loopback.addSubnet('127.0.0.0', 8);
  loopback.addAddress('::1', 'ipv6');
  if (secret !== undefined || loopback.check(address.ip, isIP(address.ip) === 6 ? 'ipv6' : 'ipv4')) return;
  const message = `The webhook will not listen on ${formatAddress(address)}, beyond loopback, without a secret.`;
  throw new AicError('webhook.no-secret', message, {
    hint: 'Set aicd.webhook.secret or AIC_WEBHOOK_SECRET, or listen on 127.0.0.1.',
    exitCode: 2,
  });
}
