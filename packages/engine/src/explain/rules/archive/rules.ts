import type { ErrorRule, Failure, PatternRule, ShellText, Word } from '@aic/plugin-sdk';
import { optionValue } from '../advice/words.ts';
import { archiveLast, unzipTarget } from './operands.ts';

const programs = ['tar', 'unzip', 'gzip', 'gunzip', 'bunzip2', 'unxz'];

/** By how a file starts when it is read as text, where a byte that is not UTF-8 shows as U+FFFD. */
const FORMATS: [start: RegExp, name: string][] = [
  [/^\x1f\ufffd/, 'gzip'],
  [/^BZh\d/, 'bzip2'],
  [/^\ufffd7zXZ/, 'xz'],
  [/^\(\ufffd\/\ufffd/, 'zstd'],
  [/^PK\x03\x04/, 'zip'],
  [/^[^]{100,257}ustar/, 'tar'],
];

function archiveOf({ command, machine }: Failure): Word | undefined {
  return command?.args.find(({ value }) => machine.stat(value)?.kind === 'file');
}

const wrongFormat: PatternRule = {
  id: 'archive.wrong-format',
  programs,
  pattern:
    /not in gzip format|is not a bzip2 file|File format not recognized|does not look like a tar archive|End-of-central-directory signature not found|unexpected end of (?:file|input)|Unexpected EOF in archive|gzip: stdin has more than one entry/i,
  explain({ text }, failure) {
    const word = archiveOf(failure);
    const start = word && failure.machine.read(word.value, 512);
    if (!word || start === undefined) return undefined;
    const format = FORMATS.find(([magic]) => magic.test(start))?.[1];
    if (start === '') return { cause: `${word.value} is empty.` };
    if (format === undefined) {
      const content = /^\s*<(?:!doctype|html|\?xml|head)/i.test(start) ? 'an HTML or XML page' : 'plain text';
      return start.includes('\0') || start.includes('\ufffd')
        ? undefined
        : {
            cause: `${word.value} is not an archive but ${content}. A download may have saved an error message in its place.`,
          };
    }
    if (/unexpected/i.test(text) || (format === 'zip' && failure.command?.program === 'unzip'))
      return { cause: `${word.value} is truncated: it ends early, as after a download that was cut off.` };
    if (text.includes('look like a tar') && format !== 'zip')
      return { cause: `${word.value} is ${format} data, but what it holds is not a tar archive.` };
    return {
      cause: `${word.value} is ${format === 'tar' ? 'an uncompressed tar archive' : `in ${format} format`}, which is not what the command expects.`,
      fixes: [{ command: unpack(failure, word, format), why: 'Unpack it as what it is.' }],
    };
  },
  examples: {
    fires: [
      {
        command: 'tar -xzf a.tgz -C b',
        output: 'gzip: stdin: not in gzip format',
        files: { 'a.tgz': 'BZh9' },
        fix: 'tar -xf a.tgz -C b',
      },
      {
        command: 'tar xf a.tar',
        output: 'tar: This does not look like a tar archive',
        files: { 'a.tar': 'PK\x03\x04' },
        programs: ['unzip'],
        fix: 'unzip a.tar',
      },
      {
        command: 'unzip a.zip',
        output: '  End-of-central-directory signature not found.',
        files: { 'a.zip': '<html>404' },
        cause: 'HTML',
      },
    ],
    quiet: [{ files: {} }],
  },
};

function unpack({ command, machine, replace, sh }: Failure, archive: Word, format: string): ShellText {
  if (command?.program !== 'tar')
    return format === 'zip' || command?.args.length !== 1 ? undefined : replace(command, sh`tar -xf ${archive}`);
  const [letters] = command.args;
  if (format === 'zip') {
    const folder = optionValue(command, /^-C$/);
    const unzip = letters?.value.includes('x')
      ? folder
        ? sh`unzip ${archive} -d ${folder}`
        : sh`unzip ${archive}`
      : sh`unzip -l ${archive}`;
    return machine.which('unzip') && replace(command, unzip);
  }
  // Without a letter for the compression, tar tells it from the file.
  const word = command.args.find(
    ({ value }) =>
      /^-[a-zA-Z]*[zjJ][a-zA-Z]*$/.test(value) || (value === letters?.value && /^[a-zA-Z]*[zjJ][a-zA-Z]*$/.test(value)),
  );
  return replace(word, word?.value.replace(/[zjJ]/, '').replace(/^-$/, ''));
}

const letterOrder: PatternRule = {
  id: 'archive.letter-order',
  programs: ['tar'],
  pattern:
    /^tar(?: \(child\))?: (?:[a-zA-Z]{1,3}: Cannot open|Refusing to read archive contents from terminal|This does not look like a tar|You must specify one of)|^gzip: stdin: unexpected end of file/,
  explain(_, failure) {
    const [letters, archive] = failure.command?.args ?? [];
    if (
      !letters ||
      !archive ||
      archive !== archiveOf(failure) ||
      !/^-?[xtvzjJpf]+$/.test(letters.value) ||
      !/[xt]/.test(letters.value)
    )
      return undefined;
    const hasFile = letters.value.includes('f');
    if (letters.value.endsWith('f') || (hasFile && !letters.value.startsWith('-'))) return undefined;
    return {
      cause: hasFile
        ? `In \`${letters.value}\`, tar takes what follows f for the archive's name, so f must come last.`
        : `Without -f, tar reads its standard input rather than ${archive.value}.`,
      fixes: [
        {
          command: failure.replace(letters, `${letters.value.replace('f', '')}f`),
          why: "Put f just before the archive's name.",
        },
      ],
    };
  },
  examples: {
    fires: [
      {
        command: 'tar -xfz a.tgz',
        output: 'tar: z: Cannot open: No such file or directory',
        files: { 'a.tgz': '' },
        fix: 'tar -xzf a.tgz',
      },
    ],
    quiet: [{ command: 'tar -cfz a.tgz b' }],
  },
};

const nothingToPack: PatternRule = {
  id: 'archive.nothing-to-pack',
  programs: ['tar'],
  pattern: /^tar: Cowardly refusing to create an empty archive/,
  explain(_, { command, machine, replace, sh }) {
    const last = command?.args.at(-1);
    if (
      !last ||
      machine.stat(last.value)?.kind !== 'folder' ||
      !/^-?[cv]*zv?f$/.test(command?.args.at(-2)?.value ?? '')
    )
      return { cause: "tar was given no files to put in the archive. They follow the archive's name." };
    const archive = `${last.value.replace(/\/+$/, '')}.tar.gz`;
    return {
      cause: `tar took \`${last.value}\` for the archive's name, which must come before the files.`,
      fixes: [
        {
          command: machine.stat(archive) ? undefined : replace(last, sh`${archive} ${last}`),
          why: `Write ${archive}.`,
        },
      ],
    };
  },
  examples: {
    fires: [
      {
        command: 'tar czf src',
        output: 'tar: Cowardly refusing to create an empty archive',
        files: { 'src/': '' },
        fix: 'tar czf src.tar.gz src',
      },
    ],
    quiet: [{ output: 'tar: src: Cannot stat: No such file or directory' }],
  },
};

export const rules: ErrorRule[] = [letterOrder, wrongFormat, nothingToPack, archiveLast, unzipTarget];
