import { readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Call } from './call.ts';
import { findWorkspace } from './workspace.ts';

/** Settings by which a repository's own config would make a read start a program, or use the network. */
const DISARMED = [
  'core.fsmonitor=false',
  'core.hooksPath=/dev/null',
  'core.alternateRefsCommand=true',
  'gpg.program=false',
  'gpg.ssh.program=false',
  'gpg.x509.program=false',
  'log.showSignature=false',
  'protocol.allow=never',
  'diff.submodule=short',
  'status.submoduleSummary=false',
  'submodule.recurse=false',
];
const MAX_CONFIG_FILES = 32;
const MAX_CONFIG_BYTES = 1024 * 1024;

/** Starts a git reader so that the repository cannot make it run anything. `flags` follow the verb. */
export function hardenedGit(...flags: string[]): (head: string[], rest: string[], call: Call) => string[] {
  return ([program = 'git', ...head], rest, call) => {
    const attributes = join(call.scope.context.paths.install, 'dist/secret-names.gitattributes');
    const settings = [...DISARMED, `core.attributesFile=${attributes}`].flatMap((setting) => ['-c', setting]);
    // A filter's name may hold `=`, which -c cannot express.
    const filters = filterNames(call).flatMap((name) =>
      ['clean', 'smudge', 'process', 'required'].map((key) => `--config-env=filter.${name}.${key}=AIC_EMPTY`),
    );
    return [program, '--no-pager', '--no-optional-locks', ...settings, ...filters, ...head, ...flags, ...rest];
  };
}

/** git has no switch that turns content filters off, and even `status` runs them, so each is found and emptied. */
function filterNames({ cwd, scope }: Call): string[] {
  const dotGit = join(findWorkspace(cwd), '.git');
  const gitFolder = resolve(dirname(dotGit), /^gitdir: (.+)/.exec(readSmall(dotGit))?.[1] ?? dotGit);
  const common = resolve(gitFolder, readSmall(join(gitFolder, 'commondir')).trim());
  // A folder can also be a repository in itself, with a `core.worktree` of its choice.
  const files = [
    join(common, 'config'),
    join(gitFolder, 'config.worktree'),
    ...ancestors(cwd).map((folder) => join(folder, 'config')),
  ];
  const limit = files.length + MAX_CONFIG_FILES;
  const names = new Set<string>();
  for (const file of files) {
    const text = readSmall(file).replace(/\\\r?\n/g, '');
    for (const [, quoted, dotted = ''] of text.matchAll(/\[filter(?:[ \t]+"((?:\\.|[^"\\\n])*)"|\.([\w.-]+))\]/gi)) {
      names.add(quoted?.replace(/\\(.)/g, '$1') ?? dotted.toLowerCase());
    }
    for (const [, value = ''] of /\[include/i.test(text)
      ? text.matchAll(/\bpath[ \t]*=((?:"[^"\n]*"|[^"#;\n])*)/gi)
      : []) {
      const path = value
        .trim()
        .replaceAll('"', '')
        .replace(/^~(?=\/)/, () => scope.context.paths.home);
      if (files.length < limit) files.push(resolve(dirname(file), path));
    }
  }
  return [...names];
}

function ancestors(folder: string): string[] {
  return folder === '/' ? [] : [folder, ...ancestors(dirname(folder))];
}

function readSmall(file: string): string {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= MAX_CONFIG_BYTES ? readFileSync(file, 'utf8') : '';
  } catch {
    return '';
  }
}
