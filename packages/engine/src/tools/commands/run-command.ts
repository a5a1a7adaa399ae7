import type { CommandTool } from '@aic/plugin-sdk';

// An alias, since an interface would not pass for a record of arguments.
type Input = { command: string; cwd?: string; timeout_secs?: number };

export const runCommandTool: CommandTool<Input> = {
  name: 'run_command',
  description:
    'Runs a command line on this host. Read-only commands run at once, in a sandbox with no network and no secret ' +
    'files; anything that changes state or sends data needs the approval of the user. There is no shell: quotes, ' +
    'globs, ~, |, &&, ||, ;, 2>&1 and 2>/dev/null work, and $(…), variables, loops and > do not.',
  parameters: {
    type: 'object',
    properties: {
      command: { type: 'string', minLength: 1, description: 'The command line.' },
      cwd: { type: 'string', description: 'The folder to run it in.' },
      timeout_secs: {
        type: 'number',
        minimum: 1,
        description: 'Seconds to allow a sandboxed command: 15 unless given, 30 at most.',
      },
    },
    required: ['command'],
    additionalProperties: false,
  },
  command: ({ command, cwd, timeout_secs }) => ({ line: command, cwd, timeoutSecs: timeout_secs }),
};
