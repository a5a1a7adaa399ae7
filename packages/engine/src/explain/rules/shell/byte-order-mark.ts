import type { OpenRule } from '@aic/plugin-sdk';

export const byteOrderMark: OpenRule = {
  id: 'shell.byte-order-mark',
  match({ command, machine, retryAfter, search, sh }) {
    const path = command?.name.value ?? '';
    const [hint] = search(
      /#!\S+: (?:No such file|(?:command )?not found)|no such file or directory: \S?#!|[Ee]xec format error/,
    );
    if (!hint || !path.includes('/') || !machine.read(path, 8)?.startsWith('\uFEFF#!')) return undefined;
    // The editors that write the mark write CRLF too.
    const strip = sh`perl -pi -e 's/^\\xEF\\xBB\\xBF|\\r$//g' ${path}`;
    return {
      cause: `\`${path}\` starts with a byte-order mark, which hides its \`#!\` line from the system.`,
      evidence: [hint],
      fixes: [{ command: machine.which('perl') && retryAfter(strip), why: 'Remove the mark.' }],
    };
  },
  examples: {
    fires: [
      {
        command: './a',
        output: './a: line 1: #!/bin/sh: No such file or directory',
        files: { 'a*': '\uFEFF#!/bin/sh\n' },
        programs: ['perl'],
        fix: String.raw`perl -pi -e 's/^\xEF\xBB\xBF|\r$//g' ./a && ./a`,
      },
    ],
    quiet: [{ files: { 'a*': '#!/bin/sh\n' } }],
  },
};
