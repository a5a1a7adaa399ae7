import type { OpenRule } from '@aic/plugin-sdk';

const CHECK = /^\t@?((?:test|\[|grep -\w*q\w*|cmp -s) [^;&|\\]*)$/;

/** A check says nothing as it fails, which leaves the blame to whatever was printed last. */
export const silentCheck: OpenRule = {
  id: 'make.silent-check',
  programs: ['make', 'gmake'],
  match({ command, machine, search }) {
    const [verdict, another] = search(/^g?make(?:\[\d+\])?: \*\*\* \[(.+):(\d+): (.+)\] Error (?:\d+)$/);
    if (!command || !verdict || another || !/^g?make: .* 1$/.test(verdict.text)) return undefined;
    const { first: file, second: number, third: target } = verdict;
    const lines = (machine.read(file) ?? '').split('\n').slice(0, Number(number));
    const check = CHECK.exec(lines[Number(number) - 1] ?? '')?.[1];
    // make counts a recipe's commands, not its lines, so the number is right only where the two are the same.
    const header = lines.findLast((text) => !text.startsWith('\t') || text.endsWith('\\')) ?? '';
    if (check === undefined || !/^[^\s#][^=;\\]*:[^=;\\]*$/.test(header)) return undefined;
    return {
      cause: `The check \`${check}\` failed, at line ${number} of ${file}, in the recipe for \`${target}\`.`,
      evidence: [verdict],
    };
  },
  examples: {
    fires: [
      {
        command: 'make test',
        output: 'fatal: No names found, cannot describe anything.\nmake: *** [Makefile:3: test] Error 1',
        files: { Makefile: 'test:\n\t@echo $(shell git describe)\n\t@test -f out.bin\n' },
        cause: '`test -f out.bin` failed',
      },
    ],
    quiet: [
      { files: { Makefile: 'test:\n\t@echo\n\t./check\n' } },
      { files: { Makefile: 'test:\n\t@true && \\\n\ttest -f a\n\t./check\n' } },
    ],
  },
};
