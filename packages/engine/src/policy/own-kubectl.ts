import { readdirSync } from 'node:fs';
import { join } from 'node:path';

/** Where people and their installers put programs without root, below home. */
const PERSONAL = ['.local/bin', 'bin', '.nix-profile/bin', '.rd/bin', '.orbstack/bin', 'google-cloud-sdk/bin'];
const LINUXBREW = '/home/linuxbrew/.linuxbrew/bin';
/** Each has a folder for every version. Their shims are passed over, since a project's files say what a shim starts. */
const VERSIONED = ['.local/share/mise/installs/kubectl', '.asdf/installs/kubectl'];

/**
 * Where kubectl may be when the system has none. It is handed the user's credentials, so these places are fixed, whatever
 * is on PATH, and no confined command may write to them.
 */
export function ownKubectlPlaces(home: string): string[] {
  return [...plainFiles(home), ...VERSIONED.map((folder) => join(home, folder))];
}

/** The files to try, in order. Of a version manager's, the newest is first. */
export function ownKubectlFiles(home: string): string[] {
  const versions = VERSIONED.flatMap((folder) => versionsIn(join(home, folder)));
  return [...plainFiles(home), ...versions.flatMap((folder) => [join(folder, 'bin/kubectl'), join(folder, 'kubectl')])];
}

function plainFiles(home: string): string[] {
  return [...PERSONAL.map((folder) => join(home, folder)), LINUXBREW].map((folder) => join(folder, 'kubectl'));
}

function versionsIn(folder: string): string[] {
  try {
    return readdirSync(folder)
      .filter((name) => /^\d[\d.]*$/.test(name))
      .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
      .map((name) => join(folder, name));
  } catch {
    return [];
  }
}
