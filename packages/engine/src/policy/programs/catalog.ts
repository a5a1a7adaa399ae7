import { words, type Family, type Program } from '../rule.ts';
import { archives } from './archives.ts';
import { containers } from './containers.ts';
import { development } from './development.ts';
import { files } from './files.ts';
import { git } from './git.ts';
import { host } from './host.ts';
import { kubernetes } from './kubernetes.ts';
import { macos } from './macos.ts';
import { network } from './network.ts';
import { openssl } from './openssl.ts';
import { packages } from './packages.ts';
import { processes } from './processes.ts';
import { remoteData } from './remote-data.ts';
import { requests } from './requests.ts';
import { scripting } from './scripting.ts';
import { search } from './search.ts';
import { shells } from './shells.ts';
import { storage } from './storage.ts';
import { systemd } from './systemd.ts';
import { text } from './text.ts';

export const FAMILIES: Record<string, Family> = {
  archives,
  containers,
  development,
  files,
  git,
  host,
  kubernetes,
  macos,
  network,
  openssl,
  packages,
  processes,
  remoteData,
  requests,
  scripting,
  search,
  shells,
  storage,
  systemd,
  text,
};

/** The rules for a program's name. macOS runs `RM` as `rm`, and `python3.12` and `mkfs.ext4` go by their stems. */
export function findProgram(name: string): Program | undefined {
  const lower = name.toLowerCase();
  const stem = /^(?:mkfs|fsck|newfs|python|pip|perl|ruby|php)(?=[\d._])/.exec(lower)?.[0] ?? lower;
  if (stem === '') return undefined;
  for (const { programs } of Object.values(FAMILIES)) {
    const found = programs.find(({ names }) => names.includes(stem) && words(names).includes(stem));
    if (found) return found;
  }
  return undefined;
}
