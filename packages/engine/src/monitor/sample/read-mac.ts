import { execFileSync } from 'node:child_process';
import type { ProgramSource } from '@aic/plugin-sdk';

/** Runs a core probe's fixed command directly: a sandbox every two seconds would cost more than the whole monitor. */
export function readMac<Found>({ argv: [program = '', ...args], ...source }: ProgramSource<Found>): Found {
  const env = { PATH: '/usr/bin:/bin:/usr/sbin:/sbin', LC_ALL: 'C' };
  return source.parse(execFileSync(program, args, { env, encoding: 'utf8', timeout: 5000 }));
}
