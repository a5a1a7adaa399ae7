import type { OpenRule } from '@aic/plugin-sdk';
import { readScript } from './script-file.ts';

export const byteOrderMark: OpenRule = {
  id: 'shell.byte-order-mark',
  match({ command, machine, retryAfter, search, sh }) {
    const path = command?.name.value ?? '';
    const [hint] = search(
      /#!\S+: (?:No such file|(?:command )?not found)|no such file or directory: \S?#!|[Ee]xec format error/,
    );
    if (!hint || !path.includes('/') || !machine.read(path, 8)?.startsWith('\uFEFF#!')) return undefined;
    const edit = readScript(machine, path)?.hasCrlf
      ? String.raw`s/^\xEF\xBB\xBF//; s/\r$//`
      : String.raw`s/^\xEF\xBB\xBF//`;
    return {
      cause: `\`${path}\` starts with a byte-order mark, which hides its \`#!\` line from the system.`,
      evidence: [hint],
      fixes: [
        { command: machine.which('perl') && retryAfter(sh`perl -pi -e ${edit} ${path}`), why: 'Remove the mark.' },
      ],
    };
  },
  examples: {
    fires: [
      {
        command: './a',
        output: './a: line 1: #!/bin/sh: No such file or directory',
        files: { 'a*': '\uFEFF#!/bin/sh\n' },
        cause: 'byte-order mark',
      },
    ],
    quiet: [{ files: { 'a*': '#!/bin/sh\n' } }],
  },
};
