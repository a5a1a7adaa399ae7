import { dirname } from 'node:path';
import { Config, settings } from '@oclif/core';

export function loadOclif(): Promise<Config> {
  // Otherwise NODE_ENV=development, which is common in users' shells, sends oclif looking for TypeScript sources.
  settings.enableAutoTranspile = false;
  // This code runs only from a bundle in dist/.
  const shipped = { core: ['@aic/plugin-*'], path: __dirname };
  return Config.load({ root: dirname(__dirname), devPlugins: false, pluginAdditions: shipped });
}
