import { dirname } from 'node:path';
import type { PatternRule } from '@aic/plugin-sdk';
import { wrongFolder } from '../advice/wrong-folder.ts';
import { argumentFor } from '../advice/words.ts';

export const noSourceTree: PatternRule = {
  id: 'cmake.no-source-tree',
  programs: ['cmake'],
  pattern: /^CMake Error: The source directory "(.+)" does not appear to contain CMakeLists\.txt/,
  explain({ first: folder }, failure) {
    const { command, machine, replace } = failure;
    const cause = `There is no CMakeLists.txt in ${folder}.`;
    const meant = ['.', '..'].find((place) => machine.stat(`${place}/CMakeLists.txt`));
    if (meant === undefined) return folder === machine.cwd ? wrongFolder(failure, cause, 'CMakeLists.txt') : undefined;
    const typed = folder === dirname(machine.cwd) ? '..' : '.';
    if (typed === meant) return undefined;
    return {
      cause: `${cause} It is in ${meant === '.' ? 'the working folder' : 'the folder above'}.`,
      fixes: [
        {
          // Plain `cmake .` would fill the source tree with build files.
          command: meant === '..' ? replace(argumentFor(command, typed), meant) : undefined,
          why: 'Name the source tree.',
        },
      ],
    };
  },
  examples: {
    fires: [
      {
        command: 'cd build && cmake .',
        output: 'CMake Error: The source directory "/app/build" does not appear to contain CMakeLists.txt.',
        files: { 'CMakeLists.txt': '', 'build/': '' },
        fix: 'cd build && cmake ..',
      },
    ],
    quiet: [{ files: { 'build/': '' } }],
  },
};
