import { lstatSync, readFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import ignore, { type Ignore } from 'ignore';

const MAX_RULE_BYTES = 1024 * 1024;

/** What git would ignore below one folder: the `.gitignore` of every level, and `.git/info/exclude`. */
export class IgnoreRules {
  readonly #root: string;
  readonly #rules = new Map<string, Ignore>();
  readonly #folders = new Map<string, boolean>();

  constructor(root: string) {
    this.#root = root;
  }

  /** Takes an absolute path within the root. */
  ignores(path: string, isFolder: boolean): boolean {
    if (path === this.#root) return false;
    if (basename(path) === '.git' || this.#ignoresFolder(dirname(path))) return true;
    // The nearest file that speaks of the path decides.
    for (let folder = dirname(path); ; folder = dirname(folder)) {
      const { ignored, unignored } = this.#rulesOf(folder).test(relative(folder, path) + (isFolder ? '/' : ''));
      if (ignored || unignored || folder === this.#root) return ignored;
    }
  }

  #ignoresFolder(folder: string): boolean {
    const ignored = this.#folders.get(folder) ?? this.ignores(folder, true);
    this.#folders.set(folder, ignored);
    return ignored;
  }

  #rulesOf(folder: string): Ignore {
    const rules =
      this.#rules.get(folder) ??
      ignore({ ignorecase: false, allowRelativePaths: true })
        .add(readRules(join(folder, '.git/info/exclude')))
        .add(readRules(join(folder, '.gitignore')));
    this.#rules.set(folder, rules);
    return rules;
  }
}

/** Like git, it follows no link, and does without a file that it cannot read. */
function readRules(file: string): string {
  try {
    const stats = lstatSync(file, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= MAX_RULE_BYTES ? readFileSync(file, 'utf8').replace(/^\ufeff/, '') : '';
  } catch {
    return '';
  }
}
