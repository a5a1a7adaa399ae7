import type { OpenRule } from '@aic/plugin-sdk';

const SPELLINGS: [spelling: string, programs: string][] = [
  ['version', 'go helm kubectl openssl'],
  ['-version', 'java javac'],
  ['-V', 'ip ssh tmux'],
  ['--version', 'bash cargo curl docker g++ gcc git make mvn node npm pip psql python rustc tar'],
];

export const versionOption: OpenRule = {
  id: 'usage.version-option',
  match({ command, replace, search }) {
    const [word, more] = command?.args ?? [];
    if (!command || !word || more || !/^(?:-{1,2}[vV]|-{0,2}version)$/.test(word.value)) return undefined;
    const [spelling] = SPELLINGS.find(([, programs]) => programs.split(' ').includes(command.program)) ?? [];
    const [refusal] = search(
      /^usage: |(?:unknown|unrecognized|invalid|bad) (?:\S+ )?(?:option|flag|command)|flag provided but not/i,
    );
    if (spelling === undefined || spelling === word.value || !refusal) return undefined;
    return {
      cause: `${command.program} prints its version with \`${spelling}\`, not \`${word.value}\`.`,
      evidence: [refusal],
      fixes: [{ command: replace(word, spelling), why: `Use \`${spelling}\`.` }],
    };
  },
  examples: {
    fires: [
      { command: 'go --version', output: 'flag provided but not defined: -version', fix: 'go version' },
      { command: 'python3 -version', output: 'Unknown option: -e', fix: 'python3 --version' },
    ],
    quiet: [{ output: 'bash: go: command not found' }, { command: 'go --version build' }],
  },
};
