import type { Host, RunningService, ServiceContext } from '@aic/plugin-sdk';
import { diagnoseInChild } from './diagnosis/in-child.ts';
import { formatAddress, parseListenAddress, refuseOpenDoor } from './http/listen-address.ts';
import { startReceiver } from './receiver.ts';
import { readSecret, readSettings } from './settings.ts';

export async function startService(host: Host, context: ServiceContext): Promise<RunningService | undefined> {
  const settings = await readSettings(host);
  if (!settings.enabled) return undefined;
  const address = parseListenAddress(settings.listen_addr);
  const secret = await readSecret(host, settings);
  refuseOpenDoor(address, secret);

  const receiver = await startReceiver(host, {
    ...context,
    settings,
    address,
    secret,
    diagnose: (order) => diagnoseInChild(order, { aicCommand: host.aicCommand, signal: context.signal }),
  });
  context.log('info', 'listening for alerts', { address: formatAddress(address), authenticated: secret !== undefined });
  return receiver;
}
