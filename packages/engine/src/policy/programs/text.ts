import { lastOperand, operandsOf, optionValues } from '../checks/targets.ts';
import { asks, reader, type Family } from '../rule.ts';

const SORT = `-bdfgiMhnRrVcCmsuz -ktS= --ignore-leading-blanks --dictionary-order --ignore-case --general-numeric-sort
  --month-sort --human-numeric-sort --numeric-sort --random-sort --reverse --version-sort --sort= --check=? --key= --merge
  --stable --buffer-size= --field-separator= --parallel= --unique --zero-terminated`;

/** Programs that print or reshape the text of files. */
export const text: Family = {
  programs: [
    {
      names: 'echo printf true false seq expr factor',
      does: 'only prints',
      style: 'literal',
      safe: [{ operands: 'any*' }],
    },
    reader(
      'cat',
      'prints files',
      '-AbeEnstTuv --show-all --number --number-nonblank --show-ends --squeeze-blank --show-tabs --show-nonprinting',
      'file*',
    ),
    reader('tac rev', 'prints files backwards', '-br -s=', 'file*'),
    reader('head', 'prints the start of files', '-#qvz -nc= --lines= --bytes= --quiet --silent --verbose', 'file*'),
    reader(
      'tail',
      'prints the end of files',
      '-#fFqvzr -ncsb= --lines= --bytes= --follow=? --retry --pid= --quiet --silent --verbose --sleep-interval=',
      'file*',
    ),
    {
      names: 'less more zless zmore bzless xzless',
      does: 'prints files',
      safe: [
        {
          flags: '-NnSRrFXiIEeMmqs',
          operands: 'file*',
          check: ({ operands }) =>
            operands.some((word) => /^\+(?![GF]$|\d+$)/.test(word))
              ? { tier: 'unknown', reason: 'A pager can run commands. Use cat, tail or grep.' }
              : undefined,
        },
      ],
    },
    reader(
      'wc',
      'counts lines, words and bytes',
      '-clmwL --bytes --chars --lines --words --max-line-length --total=',
      'file*',
    ),
    reader('nl', 'numbers lines', '-p -bdfhilnsvw=', 'file*'),
    reader(
      'cut',
      'selects columns',
      '-snzw -bcfd= --bytes= --characters= --fields= --delimiter= --complement --only-delimited --output-delimiter=',
      'file*',
    ),
    reader('tr', 'replaces characters', '-cCdst --complement --delete --squeeze-repeats', 'any any?'),
    {
      names: 'sort',
      does: 'sorts lines',
      safe: [{ flags: SORT, operands: 'file*' }],
      confirm: [
        {
          when: '-o --output',
          does: 'writes a file',
          grants: ['workspace-write'],
          writes: optionValues('-o', '--output'),
        },
      ],
    },
    {
      names: 'uniq',
      does: 'folds repeated lines',
      safe: [
        {
          flags:
            '-cdDiuz -fsw= --count --repeated --all-repeated=? --group=? --ignore-case --unique --skip-fields= --skip-chars= --check-chars=',
          operands: 'file?',
        },
      ],
      confirm: [
        {
          applies: (args) => operandsOf(args).length > 1,
          does: 'writes its second operand',
          grants: ['workspace-write'],
          writes: lastOperand,
        },
      ],
    },
    reader('paste', 'joins lines', '-sz -d= --serial --delimiters=', 'file*'),
    reader('join', 'joins files', '-i -12aejotv= --header --nocheck-order', 'file file'),
    reader('comm', 'compares sorted files', '-123i --total --nocheck-order', 'file file'),
    reader(
      'column',
      'aligns columns',
      '-txnJeLd -scoNRTWHlO= --table --json --separator= --output-separator= --table-columns=',
      'file*',
    ),
    reader('fold fmt expand unexpand', 'reflows text', '-#bsuai -wt= --width= --spaces --tabs=', 'file*'),
    reader('shuf', 'shuffles lines', '-rz -ni= --head-count=', 'file?'),
    reader(
      'numfmt',
      'formats numbers',
      '-d= --to= --from= --field= --header=? --suffix= --padding= --format= --delimiter= --from-unit= --to-unit= --round= --invalid= --grouping',
      'text*',
    ),
    reader(
      'od',
      'dumps bytes',
      '-abcdfhilosvx -AjNt= -w=? --address-radix= --format= --read-bytes= --skip-bytes=',
      'file*',
    ),
    reader('hexdump hd', 'dumps bytes', '-bcCdovx -nse=', 'file*'),
    reader('xxd', 'dumps bytes', '-abeipru -cgls=', 'file?'),
    reader('strings', 'prints the text in binary files', '-#adfow -nte= --all --bytes=', 'plain*'),
    reader('base64 base32', 'encodes or decodes', '-dD -w= --decode --wrap= --ignore-garbage', 'file?'),
    reader(
      'md5sum sha1sum sha224sum sha256sum sha384sum sha512sum b2sum cksum sum shasum md5',
      'prints checksums',
      '-btzqr -a= --binary --text --tag',
      'file*',
    ),
    reader('cmp', 'compares files', '-bls -in= --silent --quiet --verbose --bytes=', 'file file?'),
    {
      names: 'diff',
      does: 'compares files',
      // It reads the files of a folder even without -r.
      safe: [
        {
          flags:
            '-#qscuyrNaiEZbwBtTpd -UCWIx= --brief --report-identical-files --context=? --unified=? --side-by-side --width= --suppress-common-lines --recursive --new-file --exclude= --ignore-case --ignore-all-space --ignore-space-change --ignore-blank-lines --ignore-matching-lines= --strip-trailing-cr --text --color=? --label= --minimal --no-dereference',
          operands: 'file file',
          recursive: true,
        },
      ],
    },
    reader('iconv', 'converts encodings', '-cls -ft= --from-code= --to-code=', 'file*'),
    reader('bc', 'calculates', '-lq'),
    reader('sleep', 'waits', '', 'text+'),
    asks('tee', 'writes files', { grants: ['workspace-write'], writes: operandsOf }),
    asks('split csplit patch dos2unix unix2dos', 'writes files', {
      grants: ['workspace-write'],
      writes: (args) => ['.', ...operandsOf(args)],
    }),
  ],
  examples: {
    safe: `
      cat /etc/os-release
      head -20 app.log
      tail -n +2 data.csv | cut -d, -f2 | sort | uniq -c | sort -rn
      tr '\\0' ' ' < /proc/1/cmdline
      echo /etc/shadow
      echo --- disk ---
      diff -u a.conf b.conf`,
    confirm: `
      sort -o out.txt in.txt
      sort -uo out.txt in.txt
      uniq in.txt out.txt
      echo x | tee out.txt
      diff -r /etc backup`,
    dangerous: `
      cat /etc/shadow
      head -c 100 /proc/1/environ
      base64 ~/.ssh/id_ed25519
      wc --files0-from=.env
      echo x | tee -a ~/.bashrc
      sort -o /etc/passwd x`,
    unknown: `
      sort --compress-program=./x big.txt
      sort --files0-from=list
      sha256sum -c sums
      xxd -r in.hex out.bin
      less '+!id' x
      strings @options
      cat /dev/tty`,
  },
};
