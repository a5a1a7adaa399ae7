import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Host } from '@aic/plugin-sdk';
import { unlessMissing } from './read-file.ts';

const ID = /^[\w-]{1,128}$/;

type FileName =
  'meta.json' | 'evidence.jsonl' | 'hypotheses.json' | 'commands.jsonl' | 'report.md' | 'report.html' | '.lock';

export function incidentsFolder(host: Host): string {
  return join(host.store.folders.data, 'incidents');
}

export function folderOf(host: Host, id: string): string {
  return join(incidentsFolder(host), id);
}

export function fileOf(host: Host, id: string, name: FileName): string {
  return join(host.store.folders.data, 'incidents', id, name);
}

export function incidentIds(host: Host): string[] {
  const entries = unlessMissing(() => readdirSync(incidentsFolder(host), { withFileTypes: true })) ?? [];
  return entries.filter((entry) => !entry.isFile() && ID.test(entry.name)).map(({ name }) => name);
}

export function keyOf(id: string): string {
  return `incident:${id}`;
}
