import { gitDiffOperands, gitTree } from '../checks/git.ts';
import { hardenedGit } from '../git-hardening.ts';
import type { Reader } from '../rule.ts';

const DIFF = `-pusRwbzW -SG=any -UMCB=? --patch --no-patch --unified=? --raw --stat=? --numstat --shortstat --dirstat=? --summary
  --compact-summary --name-only --name-status --color=? --no-color --color-words=? --color-moved=? --word-diff=? --check
  --full-index --abbrev=? --find-renames=? --find-copies=? --no-renames --diff-filter= --pickaxe-all --pickaxe-regex
  --relative=? --ignore-all-space --ignore-space-change --ignore-space-at-eol --ignore-blank-lines --ignore-cr-at-eol
  --function-context --exit-code --quiet --no-ext-diff --no-textconv --no-prefix --minimal --patience --histogram`;
const REVISIONS = `-#iEFPgmc -n= --max-count= --skip= --since= --after= --until= --before= --author= --committer= --grep=any --all-match
  --invert-grep --regexp-ignore-case --extended-regexp --merges --no-merges --first-parent --not --all --branches=? --tags=?
  --remotes=? --left-right --left-only --right-only --cherry-pick --cherry-mark --cherry --walk-reflogs --boundary --merge
  --simplify-by-decoration --full-history --ancestry-path --date-order --author-date-order --topo-order --reverse --no-walk=?
  --pretty=? --format= --abbrev-commit --no-abbrev-commit --oneline --relative-date --date= --parents --children --graph
  --decorate=? --no-decorate --source --follow --no-notes --cc --count --objects`;
const REF_LISTS =
  '-i --format= --sort= --contains=? --no-contains=? --merged=? --no-merged=? --points-at= --color=? --no-color --column=? --no-column --ignore-case';
const BRANCHES = `${REF_LISTS} -arvl --all --remotes --verbose --list --show-current --abbrev=? --no-abbrev`;
const TAGS = `${REF_LISTS} -l -n=? --list`;
const LISTING = '-l --list --contains --no-contains --merged --no-merged --points-at';
const CONFIG =
  '-lz -f=file --list --get --get-all --get-regexp --global --system --local --worktree --file=file --show-origin --show-scope --name-only --bool --int --type=';
const GREP = `-#IiwvhHEGPFnlLzocpWq -ABCm= -e=any --cached --untracked --ignore-case --word-regexp --invert-match --line-number --count
  --name-only --files-with-matches --extended-regexp --fixed-strings --perl-regexp --heading --break --full-name --and --or
  --not --all-match --color=? --max-depth= --context=`;

const NO_DRIVERS = hardenedGit('--no-ext-diff', '--no-textconv', '--ignore-submodules=dirty');
export const GIT_READERS: Reader[] = [
  {
    verbs: 'status',
    flags:
      '-sbz -u=? --short --branch --long --porcelain=? --show-stash --untracked-files=? --ignored=? --ahead-behind --no-renames',
    operands: 'text*',
    start: hardenedGit('--ignore-submodules=dirty'),
  },
  {
    verbs: 'log|show|whatchanged, reflog show, stash list|show',
    flags: `${DIFF} ${REVISIONS} -L=object`,
    operands: 'object*',
    start: NO_DRIVERS,
  },
  { verbs: 'reflog', flags: REVISIONS, operands: 'ref?', start: NO_DRIVERS },
  {
    verbs: 'diff|diff-tree|diff-index|diff-files',
    flags: `${DIFF} -r --cached --staged --merge-base --no-index --no-commit-id`,
    operands: 'object*',
    check: gitDiffOperands,
    start: NO_DRIVERS,
  },
  { verbs: 'rev-list|cherry', flags: `${REVISIONS} -v`, operands: 'text*' },
  {
    verbs: 'shortlog',
    flags: `${REVISIONS} -nse --numbered --summary --email`,
    operands: 'text*',
    // Given no revision and no terminal, it would summarise its empty stdin.
    start: (head, rest, call) => hardenedGit(...(call.piped ? [] : ['--default', 'HEAD']))(head, rest, call),
  },
  {
    verbs: 'blame|annotate',
    flags: '-bcelfnpstw -L= -MC=? --porcelain --line-porcelain --date= --show-email --since= --root',
    operands: 'object+',
    start: hardenedGit('--no-textconv'),
  },
  { verbs: 'grep', flags: GREP, needs: '-e', operands: 'object*', check: gitTree },
  { verbs: 'grep', flags: GREP, operands: 'any object*', check: gitTree },
  { verbs: 'cat-file', flags: '-ptse', operands: 'object object?' },
  { verbs: 'branch', flags: BRANCHES },
  { verbs: 'branch', flags: BRANCHES, needs: LISTING, operands: 'text*' },
  { verbs: 'tag', flags: TAGS },
  { verbs: 'tag', flags: TAGS, needs: `${LISTING} -n`, operands: 'text*' },
  {
    verbs: 'config',
    style: 'posix',
    flags: CONFIG,
    needs: '-l --list --get --get-all --get-regexp',
    operands: 'text? text?',
  },
  { verbs: 'config get|list', flags: `${CONFIG} --all`, operands: 'key?' },
  { verbs: 'config', style: 'posix', flags: CONFIG, operands: 'key' },
  { verbs: 'remote', flags: '-v --verbose' },
  { verbs: 'remote get-url', flags: '--push --all', operands: 'text' },
  { verbs: 'remote show', flags: '-n', needs: '-n', operands: 'text*' },
  {
    verbs: 'rev-parse',
    flags:
      '-q --abbrev-ref=? --short=? --verify --quiet --show-toplevel --show-prefix --show-cdup --git-dir --git-common-dir --absolute-git-dir --is-inside-work-tree --is-bare-repository --is-shallow-repository --symbolic-full-name',
    operands: 'text*',
  },
  {
    verbs: 'describe|name-rev',
    flags:
      '--tags --all --always --long --dirty=? --abbrev=? --contains --exact-match --match= --first-parent --name-only',
    operands: 'text*',
  },
  {
    verbs: 'ls-files|ls-tree',
    flags:
      '-cdfiklmorstuvz --cached --deleted --modified --others --ignored --stage --unmerged --exclude-standard --directory --eol --error-unmatch --full-name --full-tree --name-only --long',
    operands: 'text*',
  },
  {
    verbs: 'for-each-ref|show-ref|show-branch',
    flags: `${REF_LISTS} -ad --count= --heads --tags --head --verify --all`,
    operands: 'text*',
  },
  { verbs: 'merge-base', flags: '-a --all --is-ancestor --fork-point', operands: 'text+' },
  { verbs: 'symbolic-ref', flags: '-q --short --quiet', operands: 'text' },
  { verbs: 'check-ignore|check-attr', flags: '-avnq --verbose --no-index', operands: 'text+' },
  {
    verbs: 'count-objects|version, worktree list, submodule status, bisect log, sparse-checkout list',
    flags: '-vH --verbose --human-readable --porcelain --recursive',
  },
  { verbs: 'fsck', flags: '--full --no-progress --unreachable --dangling --no-dangling --connectivity-only' },
  { verbs: 'clean', flags: '-ndxX --dry-run', needs: '-n --dry-run', operands: 'text*' },
];
