import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { systemReason } from '@aic/engine/config/system-error';
import { isTable } from '@aic/engine/config/toml-keys';
import { AicError, API_VERSION, type PluginManifest } from '@aic/plugin-sdk';

/** What aic reads of a plugin's `package.json`. */
export interface PluginPackage {
  name: string;
  version: string;
  description?: string;
  dependencies?: Record<string, string>;
  aic?: Partial<PluginManifest>;
  oclif?: { hooks?: Record<string, unknown> };
}

const PACKAGE_NAME = /^(?:@[a-z\d][\w.-]*\/)?[a-z\d][\w.-]*$/i;
const VERSION = /^\d+\.\d+\.\d+[\w.+-]*$/;

/** Runs none of the plugin's code. What it throws completes "… was skipped:". */
export function readPackage(root: string): PluginPackage {
  let parsed: unknown;
  try {
    parsed = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8').replace(/^\uFEFF/, ''));
  } catch (error) {
    throw new Error(`its package.json cannot be read (${systemReason(error)})`, { cause: error });
  }
  const { name, version } = isTable(parsed) ? parsed : {};
  if (typeof name !== 'string' || !PACKAGE_NAME.test(name)) throw new Error('its package.json has no valid name');
  if (typeof version !== 'string' || !VERSION.test(version)) throw new Error('its package.json has no valid version');
  return parsed as PluginPackage;
}

/** As `readPackage`, and it also throws for a package that this aic cannot run. */
export function readUsablePackage(root: string): PluginPackage {
  const pjson = readPackage(root);
  const { apiVersion, errorRulePrograms = [] } = pjson.aic ?? {};
  if (typeof apiVersion !== 'number') throw new Error('its package.json declares no aic.apiVersion');
  if (apiVersion > API_VERSION) throw new Error(`it needs plugin API ${apiVersion}, and this aic has ${API_VERSION}`);
  if (!Array.isArray(errorRulePrograms)) throw new Error('its aic.errorRulePrograms is not a list');
  if (!isTable(pjson.oclif)) throw new Error('its package.json has no oclif table');
  return pjson;
}

/** For a plugin that the user has just named, as `shown`. */
export function requirePlugin(root: string, shown = root): PluginPackage {
  try {
    return readUsablePackage(root);
  } catch (error) {
    throw new AicError('plugins.invalid', `${shown} is not a plugin for this aic: ${systemReason(error)}.`, {
      hint: 'Check what you named. If the plugin is newer than aic, run "aic update".',
    });
  }
}
