import type { PatternRule } from '@aic/plugin-sdk';

export const notABranch: PatternRule = {
  id: 'git.not-a-branch',
  programs: ['git'],
  pattern: /^fatal: a branch is expected, got (tag|commit|remote branch) '(.+)'/,
  explain({ first: kind, second: name }, { command, machine, replace, sh }) {
    const hasOwn = machine.git()?.branches.includes(name.replace(/^[^/]+\//, ''));
    const line = kind === 'remote branch' && !hasOwn ? sh`${command?.verb} --track` : sh`${command?.verb} --detach`;
    return {
      cause: `\`${name}\` is a ${kind}, and \`git switch\` takes a local branch.`,
      fixes: [{ command: replace(command?.verb, line), why: 'Check it out all the same.' }],
    };
  },
  examples: {
    fires: [
      { command: 'git switch v1', output: "fatal: a branch is expected, got tag 'v1'", fix: 'git switch --detach v1' },
      {
        command: 'git switch origin/a',
        output: "fatal: a branch is expected, got remote branch 'origin/a'",
        fix: 'git switch --track origin/a',
      },
    ],
    quiet: [{ output: 'fatal: missing branch or commit argument' }],
  },
};

export const ignoredPath: PatternRule = {
  id: 'git.ignored-path',
  programs: ['git'],
  pattern: /^The following paths are ignored by one of your \.gitignore files/,
  explain({ line }, { lines, machine, sh }) {
    const named = lines.find((other) => other.line === line + 1);
    if (!named || !machine.stat(named.text)) return undefined;
    return {
      // Forcing it in is not offered, since what is ignored is often a secret.
      cause: `\`${named.text}\` is ignored by a .gitignore file, so git adds it only with -f.`,
      evidence: [named],
      fixes: [{ command: sh`git check-ignore -v ${named.text}`, why: 'See which line ignores it.' }],
    };
  },
  examples: {
    fires: [
      {
        command: 'git add a.log',
        output: 'The following paths are ignored by one of your .gitignore files:\na.log',
        files: { 'a.log': '' },
        fix: 'git check-ignore -v a.log',
      },
    ],
    quiet: [{ files: {} }],
  },
};
