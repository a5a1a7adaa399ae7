import type { PatternRule } from '@aic/plugin-sdk';
import { argumentFor } from '../advice/words.ts';

export const archiveLast: PatternRule = {
  id: 'archive.named-last',
  programs: ['tar'],
  pattern: /^tar(?: \(child\))?: (.+): Cannot open: Is a directory/,
  explain({ first }, { command, machine, replace, sh }) {
    const [letters, folder, archive, more] = command?.args ?? [];
    if (!/^-?\w*c\w*f$/.test(letters?.value ?? '') || folder?.value !== first || !archive || more) return undefined;
    if (machine.stat(archive.value) || !/\.t(?:ar|[gbx]z)/.test(archive.value)) return undefined;
    return {
      cause: `tar took \`${first}\` for the archive's name, which must come before the files.`,
      fixes: [
        { command: replace({ start: folder.start, end: archive.end }, sh`${archive} ${folder}`), why: 'Swap the two.' },
      ],
    };
  },
  examples: {
    fires: [
      {
        command: 'tar czf d a.tgz',
        output: 'tar (child): d: Cannot open: Is a directory',
        files: { 'd/': '' },
        fix: 'tar czf a.tgz d',
      },
    ],
    quiet: [{ files: { 'd/': '', 'a.tgz': '' } }],
  },
};

export const unzipTarget: PatternRule = {
  id: 'archive.unzip-target',
  programs: ['unzip'],
  pattern: /^caution: filename not matched: +(.+)/,
  explain({ first }, { command, machine, replace, sh }) {
    const word = command?.args.length === 2 ? argumentFor(command, first) : undefined;
    if (!word || (!first.endsWith('/') && machine.stat(first)?.kind !== 'folder')) return undefined;
    return {
      cause: `unzip looked for \`${first}\` inside the archive. The folder to unpack into needs -d.`,
      fixes: [{ command: replace(word, sh`-d ${word}`), why: 'Unpack into it.' }],
    };
  },
  examples: {
    fires: [
      { command: 'unzip a.zip out/', output: 'caution: filename not matched:  out/', fix: 'unzip a.zip -d out/' },
    ],
    quiet: [{ command: 'unzip a.zip b.txt', output: 'caution: filename not matched:  b.txt' }],
  },
};
