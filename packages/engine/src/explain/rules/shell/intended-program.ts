import { dirname, join, relative } from 'node:path';
import type { Failure, RuleAnswer, Word } from '@aic/plugin-sdk';
import { ownScript } from '../advice/own-script.ts';
import { FOLDERS_OFF_PATH, OTHER_NAMES } from './known-programs.ts';
import { misplacedSpace, missingSpace, slip, type Reading } from './program-slips.ts';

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

const spacedAssignment: Reading = ({ command, machine, replace, sh, shell }, name, word) => {
  if (!/^\w+$/.test(name)) return undefined;
  const cause = `With spaces around \`=\`, the shell takes \`${name}\` for a command.`;
  if (!word)
    return new RegExp(`^\\s*${name} +=`, 'm').test(ownScript(machine, command)?.text ?? '') ? { cause } : undefined;
  const [equals, value, more] = command?.args ?? [];
  if (equals?.value !== '=' || !value || more || shell === 'fish') return undefined;
  return {
    cause,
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
