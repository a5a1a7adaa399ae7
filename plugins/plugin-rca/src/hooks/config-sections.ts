import type { ConfigSection } from '@aic/plugin-sdk';
import { SECTION } from '../settings.ts';

export function configSections(): ConfigSection[] {
  return [SECTION];
}
