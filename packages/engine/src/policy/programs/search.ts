import type { Call } from '../call.ts';
import { readsMetadata } from '../checks/reads.ts';
import { words, type Family, type Objection, type Reader } from '../rule.ts';

const GREP = `-#EFGPiywxzsvbnHhoqaIrRLlcTZU -mABC= -e=any -f=file --extended-regexp --fixed-strings --basic-regexp --perl-regexp
  --regexp=any --file=file --ignore-case --no-ignore-case --word-regexp --line-regexp --null-data --no-messages
  --invert-match --max-count= --byte-offset --line-number --line-buffered --with-filename --no-filename --label=
  --only-matching --quiet --silent --binary-files= --text --recursive --dereference-recursive --include=names --exclude=
  --exclude-dir= --files-without-match --files-with-matches --count --initial-tab --null --before-context= --after-context=
  --context= --group-separator=any --no-group-separator --color=? --colour=? --binary -dD=skip --directories=skip --devices=skip`;
const RIPGREP = `-sFivxUPSawLubnN0opqHIclz. -EmjdtTABCM= -er=any -f=file -g=names --regexp=any --file=file --glob=names --iglob=names
  --case-sensitive --fixed-strings --ignore-case --smart-case --invert-match --line-regexp --word-regexp --max-count=
  --multiline --multiline-dotall --pcre2 --text --binary --threads= --follow --hidden --max-depth= --max-filesize=
  --no-ignore --no-ignore-vcs --one-file-system --type= --type-not= --unrestricted --after-context= --before-context=
  --context= --byte-offset --color= --column --heading --no-heading --line-buffered --line-number --no-line-number
  --max-columns= --max-columns-preview --null --only-matching --passthru --pretty --quiet --replace=any --sort= --sortr=
  --trim --vimgrep --with-filename --no-filename --count --count-matches --files-with-matches --files-without-match --json
  --no-messages --stats --no-config --encoding= --search-zip`;

const FIND_SWITCHES = `( ) ! , -H -L -P -E -x -s -a -and -o -or -not -daystart -depth -follow -mount -xdev -noleaf -nowarn
  -ignore_readdir_race -empty -executable -readable -writable -nouser -nogroup -true -false -ls -print -print0 -prune -quit`;
const FIND_WITH_VALUE =
  /^-(?:i?(?:l?name|path|wholename|regex)|regextype|(?:max|min)depth|[acmB](?:min|time)|[ac]?newer|newer[aBcm][aBcmt]|fstype|[gu]id|group|user|inum|links|perm|samefile|size|x?type|used|context|printf)$/;

/** Programs that search for files or within them. */
export const search: Family = {
  programs: [
    {
      names: 'grep egrep fgrep ggrep zgrep zegrep zfgrep bzgrep bzegrep xzgrep lzgrep zstdgrep',
      does: 'searches text',
      kinds: { skip: /^skip$/ },
      safe: patternForms({ flags: GREP, recursive: '-rR --recursive --dereference-recursive' }),
    },
    {
      names: 'rg',
      does: 'searches text',
      safe: [
        { flags: `${RIPGREP} --files --type-list`, needs: '--files --type-list', operands: 'path*' },
        ...patternForms({ flags: RIPGREP, recursive: true }),
      ],
    },
    {
      names: 'find gfind',
      does: 'lists files',
      style: 'literal',
      safe: [{ operands: 'any*', check: findExpression }],
    },
    {
      names: 'fd fdfind',
      does: 'lists files',
      safe: [
        {
          flags:
            '-HIusigFaLp01 -dteES= --hidden --no-ignore --glob --type= --extension= --exclude= --max-depth= --size= --changed-within= --changed-before= --absolute-path --full-path',
          operands: 'any? path*',
        },
      ],
      dangerous: [{ when: '-xX --exec --exec-batch', matching: /\brm\b/, does: 'deletes whatever it finds' }],
    },
  ],
  examples: {
    safe: `
      grep -c 'timed out' /var/log/*.log
      grep -rn -e -x --include='*.ts' src
      grep /etc/shadow audit.log
      ps aux | rg -i java
      find / -xdev -name '*.pem' -mtime -1
      find . -name -delete`,
    confirm: `
      grep -r password ~
      cd / && rg token
      find ~/.ssh -type f`,
    dangerous: `
      grep -f .env x
      grep -e x -- .env
      rg -g '*.{key,txt}' BEGIN
      find . -delete
      find . -exec rm {} +`,
    unknown: `
      grep -d recurse x /
      rg --pre ./x y
      find . -exec cat {} +
      find . -fprintf out %p`,
  },
};

/** With `-e` or `-f`, the first operand is a file and not the pattern. */
function patternForms(form: Reader): Reader[] {
  return [
    { ...form, needs: '-ef --regexp --file', operands: 'file*' },
    { ...form, operands: 'any file*' },
  ];
}

function findExpression(call: Call): Objection | undefined {
  const switches = words(FIND_SWITCHES);
  let objection: Objection | undefined;
  for (let at = 0; at < call.args.length; at++) {
    const word = call.args[at] ?? '';
    if (FIND_WITH_VALUE.test(word)) at += 1;
    else if (switches.includes(word)) continue;
    else if (!word.startsWith('-')) objection ??= readsMetadata(word, call);
    else if (call.args.includes('-delete', at))
      return { tier: 'dangerous', reason: 'find -delete deletes whatever it finds.' };
    else
      return {
        tier: 'unknown',
        reason: `find ${word} is not a listed test. To show files use -ls or -printf, and to search them grep -r.`,
      };
  }
  return objection;
}
