import type { ProcessRef } from '@aic/plugin-sdk';

export function named({ name, pid }: ProcessRef): string {
  return `${name} (pid ${pid})`;
}

export function endpoint({ address, port }: { address: string; port: number }): string {
  return `${address.includes(':') ? `[${address}]` : address}:${port}`;
}
