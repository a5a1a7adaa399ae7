import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { versionsFolder } from '@aic/engine/config/lasting-path';
import type { Paths } from '@aic/engine/config/paths';
import { AicError } from '@aic/plugin-sdk';

export type Installation =
  | { source: 'tarball'; versions: string }
  | { source: 'homebrew'; brew: string; formula: string }
  | { source: keyof typeof BY_HAND };

const BY_HAND = {
  npm: {
    what: 'was installed by npm',
    // The name alone would fetch a stranger's package.
    hint: 'Run `npm install -g` again with the git URL that it came from, or with a newer packed tarball. Then run `aic plugins update`, and `aic daemon restart` if aicd runs.',
  },
  checkout: { what: 'runs from a git checkout', hint: 'Run `git pull` there, and then `npm ci`.' },
  unpacked: {
    what: 'was unpacked by hand',
    hint: 'Install it with install.sh, and it will update itself from then on.',
  },
};

export function findInstallation(paths: Paths): Installation {
  const [, prefix, formula] = /^(.*)\/Cellar\/([^/]+)\//.exec(paths.install) ?? [];
  // Under Homebrew's Node, a global npm package may be in the Cellar too.
  if (formula?.startsWith('aic')) return { source: 'homebrew', brew: `${prefix ?? ''}/bin/brew`, formula };
  const versions = versionsFolder(paths);
  if (versions) return { source: 'tarball', versions };
  if (paths.install.includes('/node_modules/')) return { source: 'npm' };
  return { source: existsSync(join(paths.install, '.git')) ? 'checkout' : 'unpacked' };
}

export function cannotUpdate({ install }: Paths, source: keyof typeof BY_HAND): AicError {
  const { what, hint } = BY_HAND[source];
  return new AicError('update.not-updatable', `The aic in ${install} ${what}, so it does not replace itself.`, {
    hint,
  });
}
