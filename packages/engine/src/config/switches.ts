import type { Environment } from './paths.ts';

const OFF = ['0', 'false', 'no', 'off'];

/** A switch is on for any value but empty, `0`, `false`, `no` or `off`. */
export function isOn(env: Environment, name: string): boolean {
  const value = env[name]?.trim().toLowerCase() ?? '';
  return value !== '' && !OFF.includes(value);
}
