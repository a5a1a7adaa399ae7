import { basename, dirname, join } from 'node:path';
import type { PatternRule } from '@aic/plugin-sdk';
import { asRoot } from '../advice/as-root.ts';
import { nearPaths, pathsElsewhere } from '../advice/near-paths.ts';
import { listOf, nearestOrAll } from '../advice/prose.ts';
import { findOption } from '../advice/words.ts';
import { BUILDERS, COMPILERS } from './compilers.ts';

/** By header or its folder: the package on Debian and on Fedora. */
const PACKAGES = new Map([
  ['zlib.h', ['zlib1g-dev', 'zlib-devel']],
  ['openssl', ['libssl-dev', 'openssl-devel']],
  ['curl', ['libcurl4-openssl-dev', 'libcurl-devel']],
  ['ffi.h', ['libffi-dev', 'libffi-devel']],
  ['sqlite3.h', ['libsqlite3-dev', 'sqlite-devel']],
  ['libpq-fe.h', ['libpq-dev', 'libpq-devel']],
  ['ncurses.h', ['libncurses-dev', 'ncurses-devel']],
  ['readline', ['libreadline-dev', 'readline-devel']],
  ['yaml.h', ['libyaml-dev', 'libyaml-devel']],
  ['png.h', ['libpng-dev', 'libpng-devel']],
  ['pcap.h', ['libpcap-dev', 'libpcap-devel']],
  ['boost', ['libboost-dev', 'boost-devel']],
  ['SDL2', ['libsdl2-dev', 'SDL2-devel']],
]);

const STANDARD_HEADERS = new Map([
  ...['any', 'optional', 'string_view', 'variant'].map((name) => [name, 'c++17'] as const),
  ...['barrier', 'latch', 'source_location', 'span'].map((name) => [name, 'c++20'] as const),
  ['expected', 'c++23'] as const,
]);

export const missingHeader: PatternRule = {
  id: 'cc.missing-header',
  programs: BUILDERS,
  pattern: /^([^:]+):\d+:\d+: fatal error: (?:(\S+): No such file or directory|'(\S+)' file not found)/,
  explain({ first: source, second: header }, failure) {
    const { command, local, machine, replace, retryAfter, sh } = failure;
    if (!local) return undefined;
    const compiler = command && COMPILERS.includes(command.program) ? command.name : undefined;
    const cause = `${source} includes the header ${header}, which was not found`;
    if (source.endsWith('.c') && !header.includes('.'))
      return { cause: `${cause}: it is a C++ header, and a .c file is compiled as C.` };

    const places = [...(machine.stat(header) ? [header] : []), ...pathsElsewhere(machine, header)];
    const folders = places.map((path) => path.slice(0, -header.length - 1) || '.');
    if (folders.length > 0)
      return {
        cause: `${cause}: it is in ${listOf(folders)}, which is not on the include path (-I).`,
        fixes: folders.map((folder) => ({
          command: replace(compiler, sh`${compiler} -I${folder}`),
          why: `Look for headers in ${folder}.`,
        })),
      };

    const [onDebian, onFedora] = PACKAGES.get(header.split('/')[0] ?? '') ?? [];
    const near =
      onDebian === undefined
        ? [dirname(source), 'include', '/usr/include'].flatMap((folder) => nearPaths(failure, join(folder, header)))
        : [];
    if (near.length > 0) return { cause: `${cause}.${nearestOrAll(near.map((path) => basename(path)).slice(0, 1))}` };
    const [manager, name] = machine.which('apt-get')
      ? ['apt-get', onDebian]
      : ['dnf', machine.which('dnf') && onFedora];
    if (name === undefined || machine.stat(`/usr/include/${header.split('/')[0] ?? ''}`)) return undefined;
    return {
      cause: `${cause}. It comes with the package ${name}.`,
      fixes: [{ command: retryAfter(asRoot(failure, sh`${manager} install ${name}`)), why: 'Install it.' }],
    };
  },
  examples: {
    fires: [
      {
        command: 'gcc a.c',
        output: 'a.c:1:10: fatal error: lib/b.h: No such file or directory',
        files: { 'include/lib/b.h': '' },
        fix: 'gcc -Iinclude a.c',
      },
    ],
    quiet: [{ files: {} }],
  },
};

export const newerStandard: PatternRule = {
  id: 'cc.newer-standard',
  programs: COMPILERS,
  pattern: /^([^:]+):\d+:\d+: error: (?:['‘](\w+)['’] (?:in namespace|is not a member of) ['‘]std['’])?/,
  explain({ first: source, second: name, line }, { command, machine, replace, search, sh }) {
    const [next = { line: Infinity }] = search(/^\S+: error: /).filter((other) => other.line > line);
    const hint = search(/(?:only available with|use option) ['‘]-std=(c(?:\+\+)?\d\w)/).find(
      (other) => other.line >= line && other.line < next.line,
    );
    // An older standard leaves a newer header empty. Without the header, that is not yet the trouble.
    const standard =
      hint?.first ?? (machine.read(source)?.includes(`<${name}>`) ? STANDARD_HEADERS.get(name) : undefined);
    if (standard === undefined || !command) return undefined;
    const option = `-std=${standard}`;
    const given = findOption(command, /^-std=/);
    return {
      cause: `The code needs a newer language standard than it was compiled with: ${option}.`,
      evidence: [hint],
      fixes: [
        {
          command: given ? replace(given, option) : replace(command.name, sh`${command.name} `?.concat(option)),
          why: 'Ask for that standard.',
        },
      ],
    };
  },
  examples: {
    fires: [
      {
        command: 'g++ a.cc',
        output: 'a.cc:2:6: error: ‘span’ is not a member of ‘std’',
        files: { 'a.cc': '#include <span>' },
        fix: 'g++ -std=c++20 a.cc',
      },
    ],
    quiet: [{ output: 'a.cc:1:1: warning: x only available with ‘-std=c++17’\na.cc:2:6: error: ‘b’ was not declared' }],
  },
};
