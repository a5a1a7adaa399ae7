import type { ConfigSection } from '@aic/plugin-sdk';
import { DEFAULTS } from '../settings.ts';

export function configSections(): ConfigSection[] {
  const duration = { anyOf: [{ type: 'string' }, { type: 'integer', minimum: 0 }] };
  const properties = Object.fromEntries(Object.keys(DEFAULTS).map((key) => [key, duration]));
  return [{ id: 'rca', schema: { type: 'object', properties } }];
}
