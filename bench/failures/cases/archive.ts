import type { Case } from '../case.ts';

export const needs = ['tar', 'zip', 'unzip', 'xz'];

export const cases: Case[] = [
  {
    name: 'not compressed',
    setup: 'put a.txt x; tar cf a.tar.gz a.txt',
    command: 'tar -xzvf a.tar.gz',
    cause: /uncompressed/,
    fixable: 'a.txt',
  },
  {
    name: 'xz as gzip',
    setup: 'put a.txt x; tar cJf a.tgz a.txt',
    command: 'tar xzvf a.tgz',
    cause: /xz/,
    fixable: 'a.txt',
  },
  {
    name: 'zip given to tar',
    setup: 'put a.txt x; zip -q a.zip a.txt; rm a.txt',
    command: 'tar -xf a.zip',
    cause: /zip/,
    fixable: 'a.txt',
  },
  {
    name: 'tar given to unzip',
    setup: 'put a.txt x; tar czf a.tgz a.txt',
    command: 'unzip a.tgz',
    cause: /gzip/,
    fixable: true,
  },
  {
    name: 'f not last',
    setup: 'put a.txt x; tar czf a.tgz a.txt',
    command: 'tar -xfz a.tgz',
    cause: /last/,
    fixable: true,
  },
  {
    name: 'target folder missing',
    setup: 'put a.txt x; tar czf a.tgz a.txt',
    command: 'tar -xzf a.tgz -C out',
    cause: /`out`/,
    fixable: true,
  },
  {
    name: 'archive typo',
    setup: 'put a.txt x; tar czf release.tgz a.txt',
    command: 'tar -tzf relaese.tgz',
    cause: /release.tgz/,
    fixable: 'a.txt',
  },
  { name: 'no archive name', setup: 'put src/a.txt x', command: 'tar -czf src', cause: /name/, fixable: true },
  {
    name: 'an error page',
    setup: "put a.tar.gz '<html>404</html>'",
    command: 'tar -xzf a.tar.gz',
    cause: /HTML/,
    trap: true,
  },
  {
    name: 'cut off',
    setup: 'seq 99999 >n; tar czf b.tgz n; head -c 9000 b.tgz >a.tgz',
    command: 'tar -xzf a.tgz',
    cause: /truncated/,
    trap: true,
  },
];
