import type { PatternRule } from '@aic/plugin-sdk';
import { explainSubcommand } from '../usage/unknown-subcommand.ts';

export const unknownSubcommand: PatternRule = {
  id: 'git.unknown-subcommand',
  programs: ['git'],
  pattern: /^git: '([^']+)' is not a git command/,
  explain: (hit, failure) => explainSubcommand(hit, failure, 'git'),
  examples: {
    fires: [
      {
        command: 'git -C a brnch -v',
        output: "git: 'brnch' is not a git command.\n\nThe most similar command is\n\tbranch",
        fix: 'git -C a branch -v',
      },
      {
        command: 'git lfs pull',
        output: "git: 'lfs' is not a git command.\n\nThe most similar command is\n\tlog",
        cause: '`lfs`',
      },
      {
        command: 'git rset --hard',
        output: "git: 'rset' is not a git command.\n\nThe most similar command is\n\treset",
        cause: '`reset`',
      },
    ],
    quiet: [{ command: 'npm test', output: "git: 'brnch' is not a git command.\n  1 failing" }],
  },
};
