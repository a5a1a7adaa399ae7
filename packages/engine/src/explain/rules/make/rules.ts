import type { ErrorRule, Failure, PatternRule } from '@aic/plugin-sdk';
import { MAKEFILES } from '../../machine/make-targets.ts';
import { guessFixes } from '../advice/guesses.ts';
import { nearPaths, pathsElsewhere } from '../advice/near-paths.ts';
import { nearestOrAll } from '../advice/prose.ts';
import { argumentFor, optionValue } from '../advice/words.ts';
import { wrongFolder } from '../advice/wrong-folder.ts';
import { silentCheck } from './silent-check.ts';

const programs = ['make', 'gmake'];
const MAX_LINES = 40;

function hasMakefile({ command, machine }: Failure): boolean {
  return optionValue(command, /^-f$/) !== undefined || MAKEFILES.some((name) => machine.stat(name));
}

const noMakefile: PatternRule = {
  id: 'make.no-makefile',
  programs,
  pattern: /^g?make: \*\*\* No (?:targets specified and no makefile found|rule to make target '[^']+'\. )/,
  explain(_, failure) {
    const { command, machine, nearest, replace, retryAfter, sh } = failure;
    if (!command || hasMakefile(failure)) return undefined;
    const cause = `There is no Makefile in ${machine.cwd}.`;
    const [misnamed] = [
      ...nearest('Makefile', machine.list('.')),
      ...machine.list('.').filter((name) => name === 'Makefile.txt'),
    ];
    if (misnamed !== undefined)
      return {
        cause: cause + nearestOrAll([misnamed]),
        fixes: [{ command: replace(command.name, sh`${command.name} -f ${misnamed}`), why: 'Name the file.' }],
      };
    if (machine.stat('configure'))
      return {
        cause: `${cause} \`./configure\` writes it.`,
        fixes: [{ command: retryAfter('./configure'), why: 'Configure first.' }],
      };
    if (!machine.stat('CMakeLists.txt') || machine.stat('build/Makefile'))
      return wrongFolder(failure, cause, ...MAKEFILES);
    const build = machine.which('cmake') && sh`cmake -B build && ${command.name} -C build`;
    return {
      cause: `${cause} This is a CMake project, and cmake writes it.`,
      fixes: [{ command: replace(command.name, build), why: 'Configure, then build.' }],
    };
  },
  examples: {
    fires: [
      {
        command: 'make',
        output: 'make: *** No targets specified and no makefile found.  Stop.',
        files: { 'configure*': '' },
        fix: './configure && make',
      },
      {
        command: 'make all',
        output: "make: *** No rule to make target 'all'.  Stop.",
        files: { 'src/Makefile': '' },
        fix: 'cd src && make all',
      },
    ],
    quiet: [{ files: { Makefile: '' } }],
  },
};

const unknownTarget: PatternRule = {
  id: 'make.unknown-target',
  programs,
  pattern: /^g?make: \*\*\* No rule to make target [`']([^']+)'(?:, needed by [`']([^']+)')?\./,
  explain({ first: name, second: neededBy }, failure) {
    const { command, local, machine, nearest } = failure;
    const makefile = optionValue(command, /^-f$/)?.value;
    const targets = machine.makeTargets(makefile);
    if (targets.includes(name) || machine.stat(name) || name === makefile) return undefined;
    const [first, second] = command?.args.slice(-2) ?? [];
    const joined = targets.find((target) => target.replace(/[-_]/, ' ') === `${name} ${second?.value ?? ''}`);
    if (joined !== undefined && first?.value === name && second)
      return {
        cause: `The Makefile has no target \`${name}\`. \`${joined}\` is one word.`,
        fixes: [
          {
            command: failure.replace({ start: first.start, end: second.end }, failure.sh`${joined}`),
            why: 'Join the two.',
          },
        ],
      };
    const near = nearest(name, targets);
    if (neededBy === '' && (local || near.length > 0))
      return {
        cause: `The Makefile has no target \`${name}\`.${nearestOrAll(near, targets)}`,
        fixes: guessFixes(failure, argumentFor(command, name), near),
      };
    if (!command) return undefined;
    const files = [...near, ...nearPaths(failure, name), ...pathsElsewhere(machine, name)];
    return {
      cause: `\`${neededBy}\` needs \`${name}\`, which does not exist, and no rule makes it.${nearestOrAll(files)}`,
    };
  },
  examples: {
    fires: [
      {
        command: 'make -C a -j2 tset',
        output: "make: *** No rule to make target 'tset'.  Stop.",
        files: { 'a/Makefile': 'X := 1\nall test: b\n\ttrue\n' },
        fix: 'make -C a -j2 test',
      },
      {
        command: 'make',
        output: "make: *** No rule to make target 'utl.c', needed by 'app'.  Stop.",
        files: { Makefile: '', 'util.c': '' },
        cause: '`util.c`',
      },
    ],
    quiet: [{ command: 'make -f tset' }, { output: "make[1]: *** No rule to make target 'tset'.  Stop." }],
  },
};

const spacesForTab: PatternRule = {
  id: 'make.spaces-for-tab',
  programs,
  pattern: /^([^:]+):(\d+): \*\*\* missing separator/,
  explain({ first: file, second: line }, { machine, retryAfter, sh }) {
    const spaced = spacedRecipeLines(machine.read(file) ?? '');
    if (!spaced.includes(Number(line))) return undefined;
    const script = spaced.map((number) => `${number}s/^ */\\t/`).join(';');
    const canEdit = machine.platform === 'linux' && spaced.length <= MAX_LINES;
    return {
      cause: `Line ${line} of ${file} is indented with spaces, and make needs a tab before each line of a recipe.`,
      fixes: [
        {
          command: canEdit ? retryAfter(sh`sed -i ${script} ${file}`) : undefined,
          why: 'Indent the recipes with tabs.',
        },
      ],
    };
  },
  examples: {
    fires: [
      {
        command: 'make',
        output: 'Makefile:4: *** missing separator.  Stop.',
        files: { Makefile: 'A = a \\\n  b\nall:\n    ls\n' },
        machine: { platform: 'linux' },
        fix: String.raw`sed -i '4s/^ */'\\'t/' Makefile && make`,
      },
    ],
    quiet: [{ files: { Makefile: 'all:\n\tls\n\nstray words\n' } }],
  },
};

function spacedRecipeLines(makefile: string): number[] {
  let inRule = false;
  return makefile.split('\n').flatMap((text, index, lines) => {
    if (
      text.trim() === '' ||
      lines[index - 1]?.endsWith('\\') ||
      /^\s*(?:#|ifn?(?:eq|def)\b|else\b|endif\b)/.test(text)
    )
      return [];
    if (/^\S/.test(text)) inRule = /^[^=]*:(?!:?=)/.test(text);
    return inRule && text.startsWith(' ') ? [index + 1] : [];
  });
}

const bashInRecipe: PatternRule = {
  id: 'make.bash-in-recipe',
  programs,
  pattern: /^\/bin\/sh: \d+: (?:(source|\[\[|pushd|shopt|declare): not found|set: Illegal option -o (pipefail))/,
  explain: ({ first: word }, { command, machine, replace, sh }) =>
    command && {
      cause: `make runs recipes with /bin/sh, which has no \`${word}\`. \`SHELL := bash\` in the Makefile changes that.`,
      fixes: [{ command: replace(command, machine.which('bash') && sh`${command} SHELL=bash`), why: 'Use bash.' }],
    },
  examples: {
    fires: [
      {
        command: 'make setup',
        output: '/bin/sh: 1: source: not found\nmake: *** [Makefile:2: setup] Error 127',
        programs: ['bash'],
        fix: 'make setup SHELL=bash',
      },
    ],
    quiet: [{ output: '/bin/sh: 1: protoc: not found' }],
  },
};

export const rules: ErrorRule[] = [noMakefile, unknownTarget, spacesForTab, bashInRecipe, silentCheck];
