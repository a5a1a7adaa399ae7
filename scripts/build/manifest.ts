import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Plugin, settings } from '@oclif/core';

/** With a manifest, oclif knows every command without loading one. */
export async function writeManifest(root: string): Promise<void> {
  const file = join(root, 'oclif.manifest.json');
  rmSync(file, { force: true });
  settings.enableAutoTranspile = false;
  const plugin = new Plugin({ root, type: 'link', errorOnManifestCreate: true, respectNoCacheDefault: true });
  await plugin.load();
  writeFileSync(file, JSON.stringify(plugin.manifest));
}
