import type { PatternRule } from '@aic/plugin-sdk';

const AMPLE = 65_536;

export const openFileLimit: PatternRule = {
  id: 'host.open-file-limit',
  pattern: /too many open files(?! in system)/i,
  async explain(_, { command, local, machine, record, retryAfter }) {
    const inLine = /(?:ulimit -[SH]?n |--nofile=)(\d+)/.exec(record.command ?? '')?.[1];
    if (inLine !== undefined)
      return {
        cause: `Too many open files: the command line sets the limit to ${inLine}, and the program needs more or leaks them.`,
      };
    for (const file of [command?.name.value ?? '', command?.verb?.value ?? '']) {
      const own = /(?:ulimit -[SH]?n |RLIMIT_NOFILE, *\()(\d+)/.exec(machine.read(file) ?? '')?.[1];
      if (own !== undefined)
        return {
          cause: `Too many open files: \`${file}\` sets the limit to ${own}, and the program needs more or leaks them.`,
        };
    }
    const limits = local ? await machine.openFileLimits() : undefined;
    if (!limits) return undefined;
    const { hard, soft = hard } = limits;
    const raised = Math.min(hard, AMPLE);
    if (soft >= raised)
      return {
        cause: `Too many open files: the limit (ulimit -n) is ${Math.min(soft, hard)}${soft >= AMPLE ? ', so the program most likely leaks them' : ', and only root can raise it further'}.`,
      };
    return {
      cause: `Too many open files: the limit (ulimit -n) is ${soft}, and may be raised to ${hard}. The program needs more, or leaks them.`,
      fixes: [{ command: retryAfter(`ulimit -Sn ${raised}`), why: 'Raise the limit in this shell.' }],
    };
  },
  examples: {
    fires: [
      {
        command: 'python3 a.py',
        output: "OSError: [Errno 24] Too many open files: 'a'",
        machine: { openFileLimits: () => Promise.resolve({ soft: 256, hard: 4096 }) },
        cause: '256',
        fix: 'ulimit -Sn 4096 && python3 a.py',
      },
      {
        command: './a.sh',
        output: 'cat: a: Too many open files',
        files: { 'a.sh*': 'ulimit -n 40' },
        cause: 'limit to 40',
      },
    ],
    quiet: [{ command: null }],
  },
};
