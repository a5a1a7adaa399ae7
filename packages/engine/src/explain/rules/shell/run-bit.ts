import type { OpenRule } from '@aic/plugin-sdk';
import { namedPaths } from '../advice/named-paths.ts';
import { octal } from '../advice/prose.ts';
import { readScript, stripCarriageReturns } from './script-file.ts';

const REFUSED =
  /^(?:(?:\S*\/)?-?(?:ba|da|z|fi)?sh|aic|env|sudo|g?make\S*|\S+:(?: line)? \d+):.*(?:[Pp]ermission denied|not (?:an )?executable|command not found)/;

export const missingRunBit: OpenRule = {
  id: 'shell.missing-run-bit',
  async match(failure) {
    const { command, lines, local, machine, record, replace, retryAfter, sh } = failure;
    const hit = failure.find(REFUSED);
    const couldNotRun = record.exit_code === 126 || !local || failure.search(/(?:Error|code) 12[67]\b/).length > 0;
    const named = hit ? namedPaths(failure, hit.text) : [];
    const typed =
      named.find(({ word }) => word && word === command?.name) ??
      (lines.length === 0 && couldNotRun && command ? { path: command.name.value, word: command.name } : undefined);
    const { path, word } = typed ?? (couldNotRun ? named.find((other) => !other.word) : undefined) ?? {};
    const refusal = path?.includes('/') ? machine.refusal(path, 'run') : undefined;
    const script = path !== undefined && refusal?.kind === 'file' ? readScript(machine, path) : undefined;
    if (path === undefined || !refusal || !script) return undefined;

    if (/\/bin\/activate(?:\.fish)?$/.test(path)) {
      const own = failure.shell === 'fish' ? path.replace(/activate$/, 'activate.fish') : path;
      return {
        cause: `\`${path}\` is not a program. It changes the shell that reads it, so it needs \`source\`.`,
        evidence: [hit],
        fixes: [
          {
            command: machine.stat(own) && replace(word, sh`${failure.shell === 'sh' ? '.' : 'source'} ${own}`),
            why: 'Read it into this shell.',
          },
        ],
      };
    }
    const throughRunner = { command: replace(word, sh`${script.runner} ${word}`), why: 'Hand it to its interpreter.' };
    const mount = refusal.mode & 0o111 ? await machine.mountOf(path) : undefined;
    if (mount?.noExec)
      return {
        cause: `\`${path}\` is on ${mount.path}, which is mounted noexec.`,
        evidence: [hit],
        fixes: [throughRunner],
      };

    const cause = `\`${path}\` is not executable: its mode is ${octal(refusal.mode)}, without the execute permission.`;
    const runsByItself = script.interpreter !== undefined || script.isBinary || /(?:\.sh|\/[^./]+)$/.test(path);
    if (!runsByItself || (refusal.uid !== machine.uid && machine.uid !== 0))
      return { cause, evidence: [hit], fixes: [throughRunner] };
    const chmod = sh`chmod +x ${path}`;
    const step = script.hasCrlf && chmod ? `${stripCarriageReturns(failure, path) ?? ''} && ${chmod}` : chmod;
    const why = script.hasCrlf ? 'Remove its Windows line endings, and make it executable.' : 'Make it executable.';
    return { cause, evidence: [hit], fixes: [{ command: retryAfter(step), why }, throughRunner] };
  },
  examples: {
    fires: [
      {
        command: './go.sh now',
        output: 'bash: ./go.sh: Permission denied',
        exitCode: 126,
        files: { 'go.sh': '#!/bin/sh\n' },
        fix: 'chmod +x ./go.sh && ./go.sh now',
      },
      {
        command: 'cd a && ./b',
        output: 'zsh: permission denied: ./b',
        exitCode: 126,
        files: { 'a/b': '#!/bin/sh\n' },
        fix: 'cd a && chmod +x ./b && ./b',
      },
      {
        command: './a.py',
        output: 'aic: ./a.py: Permission denied',
        exitCode: 126,
        files: { 'a.py': 'print(1)' },
        programs: ['python3'],
        fix: 'python3 ./a.py',
      },
      {
        command: 'make',
        output: 'make: ./gen.sh: Permission denied\nmake: *** [Makefile:2: all] Error 127',
        exitCode: 2,
        files: { 'gen.sh': '' },
        fix: 'chmod +x ./gen.sh && make',
      },
      {
        command: 'v/bin/activate',
        output: 'sh: 1: v/bin/activate: Permission denied',
        exitCode: 126,
        files: { 'v/bin/activate': '' },
        fix: '. v/bin/activate',
      },
      {
        command: 'make -C a',
        output: 'make: ./gen.sh: Permission denied\nmake: *** [Makefile:2: all] Error 127',
        exitCode: 2,
        files: { 'a/gen.sh': '' },
        fix: "sh -c 'cd a && chmod +x ./gen.sh' && make -C a",
      },
    ],
    quiet: [
      { files: { 'go.sh*': '#!/bin/sh\n' } },
      { output: 'git@example.com: Permission denied (publickey).', exitCode: 255 },
    ],
  },
};
