import { readsContent } from '../checks/reads.ts';
import { operandsOf, optionValues } from '../checks/targets.ts';
import { reader, type Action, type Family } from '../rule.ts';

const TAR =
  '-tvzjJa -f=archive --list --verbose --gzip --bzip2 --xz --zstd --file=archive --wildcards --numeric-owner --full-time';
const UNPACKS: Action = {
  does: 'writes files',
  grants: ['workspace-write'],
  writes: (args) => ['.', ...optionValues('-C', '--directory')(args), ...optionValues('-d', '--dir')(args)],
};

/** Compressors and archivers. */
export const archives: Family = {
  programs: [
    reader('zcat gzcat bzcat xzcat lzcat zstdcat lz4cat', 'prints compressed files', '-fq', 'file*'),
    reader('zdiff zcmp', 'compares compressed files', '-uq', 'file file?'),
    {
      names: 'gzip gunzip bzip2 bunzip2 xz unxz zstd unzstd pigz',
      does: 'prints or tests compressed data',
      safe: [
        {
          flags: '-cdltvqfk# --stdout --decompress --list --test --verbose',
          needs: '-clt --stdout --list --test',
          operands: 'file*',
        },
        { flags: '-d# --decompress' },
      ],
      confirm: [
        { does: 'replaces files with their packed or unpacked form', grants: ['workspace-write'], writes: operandsOf },
      ],
    },
    {
      names: 'tar gtar bsdtar',
      does: 'lists an archive',
      kinds: {
        archive: (value, call) =>
          value.includes(':')
            ? { tier: 'unknown', reason: `tar takes ${value} to be on another host. Name a local file.` }
            : readsContent(value, call),
        member: /^[\w-]*[./*]/,
        listing: /^[vzjJ]*t[vzjJ]*f[vzjJ]*$/,
      },
      safe: [
        // A first word with no dash is a cluster of options, so a member must look like a path.
        { flags: TAR, needs: '-t --list', operands: 'member*' },
        { operands: 'listing archive text*' },
      ],
      dangerous: [{ matching: /--remove-files|--recursive-unlink/, does: 'deletes files' }],
      confirm: [
        { matching: /^-?[a-zA-Z]*x|(?:^| )(?:-[a-zA-Z]*x|--extract|--get)/, ...UNPACKS, runs: true },
        {
          matching: /^-?[a-zA-Z]*[cru]|(?:^| )(?:-[a-zA-Z]*c|--create)/,
          does: 'writes an archive',
          grants: ['workspace-write'],
          writes: (args) => operandsOf(args.slice(1)).slice(0, 1),
          runs: true,
        },
      ],
    },
    {
      names: 'unzip',
      does: 'lists an archive',
      style: 'posix',
      kinds: { member: /^[^-]/ },
      safe: [{ flags: '-lvtqZ', needs: '-lvtZ', operands: 'file member*' }],
      confirm: [UNPACKS],
    },
    reader('zipinfo', 'lists an archive', '-12lmshtv', 'file text*'),
    {
      names: 'zip 7z cpio',
      confirm: [{ does: 'writes files', grants: ['workspace-write'], writes: operandsOf, runs: true }],
    },
  ],
  examples: {
    safe: `
      zcat app.log.1.gz | tail
      gunzip -c app.log.gz
      tar tzvf a.tgz
      tar -tf a.tar
      unzip -l a.zip`,
    confirm: `
      gzip app.log
      tar xzf a.tgz
      tar xf a.tar -t
      tar -czf a.tgz src
      unzip a.zip -l`,
    dangerous: `
      gzip -c .env
      tar cf keys.tar ~/.ssh
      tar xf a.tar -C /etc`,
    unknown: `
      tar -tf host:a.tar
      tar -tf a.tar -I ./x`,
  },
};
