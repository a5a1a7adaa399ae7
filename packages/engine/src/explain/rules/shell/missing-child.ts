import type { PatternRule } from '@aic/plugin-sdk';
import { intendedProgram } from './intended-program.ts';

const POPEN =
  'Traceback (most recent call last):\n  File "/usr/lib/python3.11/subprocess.py", line 1901, in _execute_child\n    raise\n';

/** Python, Node, Go and Java report a program that they could not start as a missing file. */
export const missingChild: PatternRule = {
  id: 'shell.missing-child',
  pattern: [
    /^FileNotFoundError: \[Errno 2\] No such file or directory: '([^'/]+)'$/,
    /\bError: spawn(?:Sync)? ([^/]+) ENOENT$/,
    /exec: "([^"/]+)": executable file not found in \$PATH/,
    /Cannot run program "([^"/]+)": error=2,/,
  ],
  explain({ first: name, line, text }, failure) {
    const { local, machine, search } = failure;
    const isFromOpen = !search(/, in _execute_child$/).some((frame) => frame.line < line && frame.line >= line - 3);
    // A missing working folder is reported in the same words.
    const mayBeFolder = search(/\bcwd=/).some(
      (call) => !call.text.includes(`["${name}"`) && !call.text.includes(`['${name}'`),
    );
    if (!local || (text.startsWith('FileNotFound') && (isFromOpen || mayBeFolder))) return undefined;
    const [program = '', argument] = name.split(' ');
    if (machine.which(program) !== undefined)
      return argument === undefined
        ? undefined
        : { cause: `The code gives all of \`${name}\` as a program's name. The arguments go in a list of their own.` };
    const known = intendedProgram(failure, program, undefined)?.cause;
    return { cause: known ?? `The code starts the program \`${program}\`, which is not installed, or not on PATH.` };
  },
  examples: {
    fires: [
      {
        command: 'python3 a.py',
        output: `${POPEN}FileNotFoundError: [Errno 2] No such file or directory: 'ffmpeg'`,
        files: { 'ffmpeg.md': '' },
        cause: 'starts the program `ffmpeg`',
      },
      { command: 'node a.js', output: 'Error: spawn git status ENOENT', programs: ['git'], cause: 'a list' },
    ],
    quiet: [{ programs: ['ffmpeg'] }, { output: "FileNotFoundError: [Errno 2] No such file or directory: 'ffmpeg'" }],
  },
};
