import { dirname, join, relative } from 'node:path';
import type { Failure, ProposedFix, RuleAnswer, Word } from '@aic/plugin-sdk';
import { guessFixes, losesData } from '../advice/guesses.ts';
import { listOf, nearestOrAll } from '../advice/prose.ts';
import { slipCost } from '../matching/nearest.ts';
import { knownVerbs } from '../usage/known-verbs.ts';
import { BUILTINS, EVERYDAY, FOLDERS_OFF_PATH, OTHER_NAMES, REAL_NAMES } from './known-programs.ts';

type Reading = (failure: Failure, name: string, word: Word | undefined) => RuleAnswer | undefined;

const pastedPrompt: Reading = ({ command, replace, sh }, name, word) => {
  if (/^[$%>❯]$/.test(name) && command?.args.length)
    return {
      cause: `The line starts with \`${name}\`, a prompt that was pasted with the command.`,
      fixes: [{ command: replace(word, ''), why: 'Leave the prompt out.' }],
    };
  if (!/[\u00a0\u202f]/.test(name)) return undefined;
  return {
    cause: 'The line holds a no-break space, which the shell takes as part of a word.',
    fixes: [
      { command: replace(word && command, sh`${command}`?.replace(/[\u00a0\u202f]/g, ' ')), why: 'Use plain spaces.' },
    ],
  };
};

const spacedAssignment: Reading = ({ command, replace, sh, shell }, name, word) => {
  const [equals, value, more] = command?.args ?? [];
  if (!word || equals?.value !== '=' || !value || more || shell === 'fish' || !/^\w+$/.test(name)) return undefined;
  return {
    cause: `With spaces around \`=\`, the shell takes \`${name}\` for a command.`,
    fixes: [{ command: replace(command, sh`${word}=${value}`), why: 'An assignment has no spaces.' }],
  };
};

const builtin: Reading = ({ command, rename }, name, word) => {
  if (!/^(?:cd|source|export|alias|ulimit|history|pushd|popd|declare|shopt|function|\[\[)$/.test(name))
    return undefined;
  if (command?.elevated) return { cause: `\`${name}\` is built into the shell, and sudo runs only programs.` };
  return {
    cause: `\`${name}\` was not found: it is built into bash, and this line was run by something else, such as plain sh.`,
    fixes: [{ command: name === 'source' ? rename(word, '.') : undefined, why: 'In sh, it is written as a dot.' }],
  };
};

const offPath: Reading = ({ machine, rename }, name, word) => {
  const near = ['node_modules/.bin', '.venv/bin', 'venv/bin'].flatMap(
    (folder) => machine.findUp(join(folder, name)) ?? [],
  );
  const places = [
    `./${name}`,
    ...near.map((path) => relative(machine.cwd, path)),
    ...FOLDERS_OFF_PATH.map((folder) => join(folder.replace('~', machine.home), name)),
  ];
  const path = places.find((place) => machine.stat(place)?.kind === 'file' && !machine.refusal(place, 'run'));
  if (path === undefined) return undefined;
  const folder = dirname(path) === '.' ? 'the working folder' : `\`${dirname(path)}\``;
  return {
    cause: `The command \`${name}\` was not found because it is in ${folder}, which is not on PATH.`,
    fixes: [{ command: rename(word, path), why: 'Run it by its path.' }],
  };
};

const scriptHere: Reading = ({ machine, replace, sh }, name, word) => {
  if (!machine.read(name, 2)?.startsWith('#!')) return undefined;
  return {
    cause: `\`${name}\` is in the working folder, which is not on PATH, and it is not executable.`,
    fixes: [
      { command: replace(word, sh`chmod +x ${name} && ./${name}`), why: 'Make it executable, and run it by its path.' },
    ],
  };
};

const otherName: Reading = (failure, name, word) => {
  const { machine, replace } = failure;
  const hasCompose = [
    `${machine.home}/.docker`,
    '/usr/libexec/docker',
    '/usr/lib/docker',
    '/usr/local/lib/docker',
  ].some((folder) => name === 'docker-compose' && machine.stat(`${folder}/cli-plugins/docker-compose`));
  const other = hasCompose
    ? 'docker compose'
    : OTHER_NAMES.get(name)?.find((line) => machine.which(line.split(' ')[0] ?? ''));
  if (other === undefined) return undefined;
  return {
    cause: `The command \`${name}\` was not found: on this machine it goes by \`${other}\`.`,
    fixes: [{ command: replace(word, other), why: `Use \`${other}\`.` }],
  };
};

const slip: Reading = (failure, name, word) => {
  const near = nearPrograms(failure, name);
  if (near.length === 0) return undefined;
  return {
    cause: `The command \`${name}\` was not found.${nearestOrAll(near)}`,
    fixes: withVerbMended(failure, word, near) ?? guessFixes(failure, word, near),
  };
};

/** Hands that slip on `git` may slip on `status` as well. */
function withVerbMended(
  failure: Failure,
  word: Word | undefined,
  [program = '', rival]: string[],
): ProposedFix[] | undefined {
  const { command, nearest, replace, sh } = failure;
  const [typed] = command?.args ?? [];
  const verbs = knownVerbs([program]);
  if (!word || word !== command?.name || !typed || rival !== undefined || verbs.includes(typed.value)) return undefined;
  const verb = nearest(typed.value, verbs).find((near) => slipCost(typed.value, near) <= 1);
  if (verb === undefined) return undefined;
  if (losesData({ ...failure, command: { ...command, program } }, typed, verb)) return [];
  return [
    {
      command: replace({ start: word.start, end: typed.end }, sh`${program} ${verb}`),
      why: `Use \`${program} ${verb}\`.`,
    },
  ];
}

const missingSpace: Reading = (failure, name, word) => {
  const [, program, rest] =
    /^(cd)(\.\.(?:\/.*)?)$|^([a-z]+)(-[a-zA-Z]{1,3})$|^(git|npm)(status|add|commit|push|pull|log|diff|branch|install|run|test)$/
      .exec(name)
      ?.filter(Boolean) ?? [];
  if (program === undefined || rest === undefined || !EVERYDAY.includes(program) || !exists(failure, program))
    return undefined;
  if (rest.startsWith('-') && !['ls', 'df', 'du', 'ps', 'wc', 'uname'].includes(program)) return undefined;
  const spaced = rest.startsWith('-') ? `${program} ${rest}` : failure.sh`${program} ${rest}`;
  return {
    cause: `The command \`${name}\` was not found: a space is missing after ${listOf([program])}.`,
    fixes:
      word && !losesData(failure, word, program)
        ? [{ command: failure.replace(word, spaced), why: 'Add the space.' }]
        : [],
  };
};

const misplacedSpace: Reading = (failure, name, word) => {
  const [next] = failure.command?.args ?? [];
  if (!word || !next || word !== failure.command?.name) return undefined;
  const letters = name + next.value;
  const program = [name.length + 1, name.length - 1]
    .map((length) => letters.slice(0, length))
    .find((start) => knownVerbs([start]).includes(letters.slice(start.length)) && exists(failure, start));
  if (program === undefined) return undefined;
  const verb = letters.slice(program.length);
  return {
    cause: `The command \`${name}\` was not found: the space in \`${program} ${verb}\` is in the wrong place.`,
    fixes: [
      {
        command: failure.replace({ start: word.start, end: next.end }, failure.sh`${program} ${verb}`),
        why: 'Move the space.',
      },
    ],
  };
};

/** What the user meant by a name that the shell could not find, the surest reading first. */
export function intendedProgram(failure: Failure, name: string, word: Word | undefined): RuleAnswer | undefined {
  for (const read of [
    pastedPrompt,
    spacedAssignment,
    builtin,
    offPath,
    scriptHere,
    otherName,
    missingSpace,
    misplacedSpace,
    slip,
  ]) {
    const answer = read(failure, name, word);
    if (answer) return answer;
  }
  return undefined;
}

function exists({ machine }: Failure, name: string): boolean {
  return BUILTINS.includes(name) || machine.which(name) !== undefined;
}

function nearPrograms(failure: Failure, name: string): string[] {
  // python3.12 is a version that is not installed.
  if (REAL_NAMES.includes(name) || REAL_NAMES.includes(name.replace(/-?[\d.]+$/, ''))) return [];
  const isSure = (program: string): boolean => name.length > 2 || slipCost(name, program) <= 1;
  const everyday = failure.nearest(name, EVERYDAY).filter(isSure);
  // A slip of a program that is not installed must not land on the next nearest.
  if (everyday.length > 0) return everyday.filter((program) => exists(failure, program));
  if (name.length < 4) return [];
  return failure
    .nearest(name, failure.machine.programs())
    .filter((program) => (name.length > 5 || slipCost(name, program) <= 1) && exists(failure, program));
}
