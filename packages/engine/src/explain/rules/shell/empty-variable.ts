import type { PatternRule } from '@aic/plugin-sdk';
import { namedPaths } from '../advice/named-paths.ts';
import { ownScript } from '../advice/own-script.ts';

const PATH_FROM_VARIABLE = /(?<![\w/}\\'])\$[{(]?([A-Za-z_]\w*)[})]?"?(\/[\w./-]*)(?=["\s;&|)]|$)/g;

/** `$OUT/logs` with no OUT is `/logs`, where the usual answers, sudo and mkdir, do harm. */
export const emptyVariable: PatternRule = {
  id: 'shell.empty-variable',
  pattern: /permission denied|no such file or directory|read-only file system|can't cd to/i,
  explain({ text }, failure) {
    const { command, machine, record } = failure;
    const makefile = command?.program === 'make' ? machine.read('Makefile') : undefined;
    const source = makefile ?? ownScript(machine, command)?.text ?? record.command ?? '';
    const paths = namedPaths(failure, text).map(({ path }) => path.replace(/^\/\//, '/'));
    const isWritten = (path: string): boolean => source.split(/[\s=]["']?|["'](?=\s|$)/).includes(path);
    for (const [typed, name = '', rest = ''] of source.matchAll(PATH_FROM_VARIABLE))
      if (paths.includes(rest) && !isWritten(rest) && (makefile !== undefined || !typed.startsWith('$(')))
        return { cause: `\`$${name}\` is empty or not set, so \`${typed.replace('"', '')}\` became \`${rest}\`.` };
    return undefined;
  },
  examples: {
    fires: [
      {
        command: './a.sh',
        output: 'mkdir: cannot create directory ‘/logs’: Permission denied',
        files: { 'a.sh*': '#!/bin/sh\nmkdir "$OUT/logs"\n' },
        cause: '`$OUT` is empty',
      },
      {
        command: 'make',
        output: "cp: cannot create regular file '/bin/a': Permission denied",
        files: { Makefile: 'all:\n\tcp a $(PREFIX)/bin/a' },
        cause: '`$PREFIX` is empty',
      },
      { command: 'cd ${APP}/web', output: 'bash: cd: /web: No such file or directory', cause: '`$APP` is empty' },
    ],
    quiet: [
      { output: 'mkdir: cannot create directory ‘/srv/logs’: Permission denied' },
      { files: { 'a.sh*': '#!/bin/sh\nmkdir "$OUT/logs" /logs\n' } },
    ],
  },
};
