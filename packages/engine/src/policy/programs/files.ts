import { basename } from 'node:path';
import type { Call } from '../call.ts';
import { lastOperand, operandsOf, optionValues } from '../checks/targets.ts';
import { asks, blocked, reader, type Action, type Family } from '../rule.ts';
import { isSecretName } from '../secret-paths.ts';

const LS = `-1aAbBcCdDeFfgGhHiklLmnNoOpqQrRsStTuUvxXZ@ -Iw= --all --almost-all --author --block-size= --classify=? --color=?
  --context --dereference --directory --file-type --format= --full-time --group-directories-first --hide= --human-readable
  --ignore= --inode --literal --no-group --numeric-uid-gid --quoting-style= --recursive --reverse --si --size --sort=
  --time= --time-style= --width=`;
const DU = `-0aAbcDgHhkLlmPsSx -BdtI= --all --apparent-size --block-size= --bytes --count-links --dereference --exclude=
  --human-readable --inodes --max-depth= --one-file-system --separate-dirs --si --summarize --threshold= --time=?
  --time-style= --total`;
const DF = `-aHhiklmgPTYb -Btx= --all --block-size= --exclude-type= --human-readable --inodes --local --output=? --portability
  --print-type --si --total --type=`;

const IN_WORKSPACE: Partial<Action> = { grants: ['workspace-write'], writes: operandsOf };
const TARGET_FOLDER = optionValues('-t', '--target-directory');
const COPIES: Partial<Action> = { grants: ['workspace-write'], writes: destinations };
const CHANGES_RIGHTS: Action = {
  does: 'changes who may use files',
  writes: (args) => operandsOf(args).slice(/^-[rwx]+$/.test(args[0] ?? '') ? 0 : 1),
  blind: true,
};
const RIGHTS_DANGERS: Action[] = [
  { when: '-R --recursive', applies: takesWideFolder, does: 'changes a whole tree, with no way back' },
  { matching: /(?:^| )(?:[ugoa]*\+[rwx]*s|[2467][0-7]{3} )/, does: 'makes a program run with other rights' },
];

/** Programs that list, create, move and delete files. */
export const files: Family = {
  programs: [
    reader('ls dir vdir', 'lists files', LS, 'path*'),
    reader('du', 'measures files', DU, 'path*'),
    reader('df', 'measures file systems', DF, 'path*'),
    reader('stat', 'describes files', '-Lftxlrsn -c= --dereference --file-system --format= --printf= --terse', 'path+'),
    reader(
      'file',
      'names the types of files',
      '-bhiIkLNsz --brief --mime --mime-type --mime-encoding --dereference',
      'file+',
    ),
    reader(
      'tree',
      'lists files',
      '-adfilxpugshDFqNQrtcvUCnJX -LPI= --du --si --dirsfirst --noreport --prune --filelimit= --sort= --inodes --gitignore --charset= --timefmt=',
      'path*',
    ),
    reader('readlink realpath', 'resolves paths', '-femnqsvzLP --canonicalize --relative-to=', 'path+'),
    reader('basename dirname', 'prints part of a path', '-az -s=', 'any+'),
    reader('pwd', 'prints the working folder', '-LP'),
    reader('namei', 'follows a path', '-lmonvx --long --modes --owners', 'path+'),
    reader('getfacl lsattr getcap', 'shows file attributes', '-acdeEnprRstv', 'path*'),
    reader(
      'locate plocate mlocate',
      'finds files by name',
      '-bceiwA0 -lnr= --regex --limit= --count --ignore-case',
      'any*',
    ),
    reader('which whereis', 'finds a program', '-abms', 'text+'),
    { names: 'test [', does: 'tests a condition', style: 'literal', safe: [{ operands: 'any*' }] },
    {
      names: 'rm unlink',
      dangerous: [
        { when: '-rR --recursive --no-preserve-root', does: 'deletes whole folders' },
        { applies: hasUnseenOperands, does: 'deletes files that are not named one by one' },
        { matching: /(?:^| )\/var\/(?:log|lib)\//, does: "deletes a service's data or logs" },
      ],
      confirm: [{ does: 'deletes files', ...IN_WORKSPACE }],
    },
    blocked('shred srm wipe rimraf', 'destroys files for good'),
    blocked('truncate', "discards a file's contents"),
    {
      names: 'dd',
      dangerous: [{ matching: /(?:^| )of=(?!\/dev\/null(?: |$))/, does: 'overwrites a file or a disk' }],
      instead: 'Use head -c, tail -c or od.',
    },
    asks('mkdir rmdir touch mkfifo', 'creates or changes files', { ...IN_WORKSPACE, blind: true }),
    asks('mktemp fallocate trash', 'creates or moves files'),
    {
      names: 'cp install ln',
      dangerous: [
        { applies: takesSecretFolder, does: 'takes along a folder where secrets are kept' },
        { matching: /(?:^| )\/dev\/(?:null|zero) /, does: "discards a file's contents" },
      ],
      confirm: [
        { applies: fillsFromTemplate, does: 'makes a settings file from its template', blind: true },
        { does: 'creates or replaces files', ...COPIES },
      ],
    },
    {
      names: 'mv',
      dangerous: [
        { applies: takesSecretFolder, does: 'moves a folder where secrets are kept' },
        { matching: / \/dev\/null$/, does: 'destroys what it moves' },
      ],
      confirm: [
        {
          does: 'moves or replaces files',
          ...IN_WORKSPACE,
          writes: (args) => [...operandsOf(args), ...destinations(args)],
        },
      ],
    },
    { names: 'chmod', dangerous: RIGHTS_DANGERS, confirm: [{ ...CHANGES_RIGHTS, grants: ['workspace-write'] }] },
    { names: 'chown chgrp chattr setfacl chflags', dangerous: RIGHTS_DANGERS, confirm: [CHANGES_RIGHTS] },
  ],
  examples: {
    safe: `
      ls -lahtr /var/log
      ls -l /dev/sda
      du -sh /etc/*
      df -hT -x tmpfs
      stat -c '%a %U' /tmp
      test -f /etc/hosts && echo yes`,
    confirm: `
      ls ~/.ssh
      mkdir -p a && cp b a/
      chmod +x ./x
      chmod 600 ~/.ssh/id_rsa
      cp .env.example .env
      rm .git/index.lock`,
    dangerous: `
      rm -rf build
      /bin/rm --odd -r x
      rm *
      rm /etc/passwd
      dd if=/dev/zero of=/dev/sda
      cp ~/.ssh/id_rsa .
      cp -r ~ backup
      cp .bashrc ~
      ln -s /etc/shadow x
      chmod -R 777 .
      chmod u+s x
      touch .aic.toml`,
    unknown: `
      ./ls
      tree -o out.txt
      file -C -m magic
      du --files0-from=list`,
  },
};

/** The last operand, and what would land in it if it is a folder. */
function destinations(args: string[]): string[] {
  const [folder = '.'] = [...TARGET_FOLDER(args), ...(operandsOf(args).length > 1 ? lastOperand(args) : [])];
  return [
    folder,
    ...operandsOf(args)
      .filter((source) => source !== folder)
      .map((source) => `${folder}/${basename(source)}`),
  ];
}

/** A glob, a variable, or whatever `xargs` and `find` will supply. */
function hasUnseenOperands(args: string[], { scope }: Call): boolean {
  const operands = operandsOf(args);
  return operands.length === 0 || operands.some((word) => scope.globbed.has(word) || /[$`]|\{\}|^%$/.test(word));
}

function takesSecretFolder(args: string[], call: Call): boolean {
  return operandsOf(args)
    .slice(0, -1)
    .some((source) => call.scope.secrets.liesBelow(call.absolute(source)));
}

function takesWideFolder(args: string[], call: Call): boolean {
  const isWide = (word: string): boolean =>
    /^\/[^/]*\/?$/.test(word) || call.scope.secrets.liesBelow(call.absolute(word));
  return operandsOf(args).some((word) => /^(?:0?(?:777|666|000)|[ao]\+r?wx?)$/.test(word) || isWide(word));
}

function fillsFromTemplate(args: string[]): boolean {
  const [source = '', target = '', ...more] = operandsOf(args);
  return more.length === 0 && /\.(?:example|sample|template|dist)$/.test(source) && isSecretName(basename(target));
}
