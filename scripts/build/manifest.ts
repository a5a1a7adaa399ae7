import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Plugin, settings } from '@oclif/core';
import { root } from './layout.ts';

/** With a manifest, oclif knows every command without loading one. */
export async function writeManifest(): Promise<void> {
  const file = join(root, 'oclif.manifest.json');
  rmSync(file, { force: true });
  settings.enableAutoTranspile = false;
  const plugin = new Plugin({ root, isRoot: true, errorOnManifestCreate: true, respectNoCacheDefault: true });
  await plugin.load();
  writeFileSync(file, JSON.stringify(plugin.manifest));
}
