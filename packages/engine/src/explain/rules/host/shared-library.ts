import { dirname, resolve } from 'node:path';
import type { PatternRule } from '@aic/plugin-sdk';
import { pathsElsewhere } from '../advice/near-paths.ts';
import { nearestOrAll } from '../advice/prose.ts';

export const sharedLibrary: PatternRule = {
  id: 'host.shared-library',
  pattern: /^(\S+): error while loading shared libraries: ([^/:]+): cannot open shared object file/,
  explain({ first: program, second: library }, { command, local, machine, replace, sh }) {
    const cause = `\`${program}\` needs the shared library ${library}, which the loader cannot find.`;
    if (!local) return { cause };
    const [path] = [library, `/usr/local/lib/${library}`, ...pathsElsewhere(machine, library)].filter((place) =>
      machine.stat(place),
    );
    if (path === undefined) {
      const folders = [
        '/usr/lib64',
        ...machine
          .list('/usr/lib')
          .filter((name) => name.includes('-linux-'))
          .map((name) => `/usr/lib/${name}`),
      ];
      const stem = library.replace(/\.so\b.*/, '.so.');
      return {
        cause:
          cause +
          nearestOrAll(
            folders
              .flatMap((folder) => machine.list(folder))
              .filter((name) => name.startsWith(stem))
              .slice(0, 1),
          ),
      };
    }
    const folder = resolve(machine.cwd, dirname(path));
    const name = command?.name;
    const withFolder = machine.variable('LD_LIBRARY_PATH')
      ? sh`LD_LIBRARY_PATH=${folder}:"$LD_LIBRARY_PATH" ${name}`
      : sh`LD_LIBRARY_PATH=${folder} ${name}`;
    return {
      cause: `${cause} It is in ${folder}, where the loader does not look.`,
      fixes: [{ command: replace(name, withFolder), why: 'Tell the loader where it is.' }],
    };
  },
  examples: {
    fires: [
      {
        command: './a',
        output:
          './a: error while loading shared libraries: libq.so: cannot open shared object file: No such file or directory',
        files: { 'lib/libq.so': '' },
        machine: { cwd: '/w' },
        fix: 'LD_LIBRARY_PATH=/w/lib ./a',
      },
    ],
    quiet: [{ output: './a: error while loading shared libraries: libq.so: wrong ELF class' }],
  },
};
