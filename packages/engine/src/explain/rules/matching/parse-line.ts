import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Invocation, Word } from '@aic/plugin-sdk';
import { parse, type Command, type SyntaxNode } from 'unbash';
import { invocationsOf } from './invocation.ts';
import { quote } from './quote.ts';

export interface Stage {
  command: Invocation;
  /** After the `cd`s before it. */
  cwd: string;
  /** Where its pipeline starts. */
  pipelineStart: number;
  /** Of `make -C app all`: the folder `app`, and the text up to it. */
  moved?: { folder: string; typed: string };
}

export interface ParsedLine {
  /** What the spans refer to: the line, or the script of a line that is only `sh -c SCRIPT`. */
  text: string;
  /** From an edited `text` back to a whole line. */
  wrap: (text: string) => string;
  stages: Stage[];
  /** Whether it goes on after a command fails, so that an error in its output need not be the failure. */
  survivesErrors: boolean;
}

const MAX_LENGTH = 4096;
const FOLDER_OPTIONS = new Map([
  ['git', /^-C$/],
  ['make', /^-C$/],
  ['npm', /^--prefix$/],
  ['pnpm', /^(?:-C|--dir)$/],
  ['yarn', /^--cwd$/],
]);
const SHELLS = ['sh', 'bash', 'dash', 'zsh', 'fish'];

/** A line that is too long, or not in the syntax that the shells share, has no stages. */
export function parseLine(text: string, cwd: string, home: string): ParsedLine {
  const line: ParsedLine = { text, wrap: (edited) => edited, stages: [], survivesErrors: true };
  const script = text.length > MAX_LENGTH ? undefined : parse(text);
  if (!script || script.errors?.length) return line;
  line.survivesErrors = script.commands.length > 1;

  let folder = cwd;
  const visit = (node: SyntaxNode, pipelineStart = node.pos): void => {
    if (node.type === 'Statement' || node.type === 'Redirected') visit(node.command);
    else if (node.type === 'Pipeline') node.commands.forEach((command) => visit(command, node.pos));
    else if (node.type === 'AndOr' || node.type === 'CompoundList') {
      line.survivesErrors ||= node.type === 'AndOr' ? node.operators.includes('||') : node.commands.length > 1;
      node.commands.forEach((command) => visit(command));
    } else if (node.type === 'Subshell') {
      const outside = folder;
      visit(node.body);
      folder = outside;
    } else if (node.type === 'Command') {
      for (const command of commandsOf(node, home)) {
        const own = ownFolder(command);
        // If that folder is missing, the failure is about it, and happened before the move.
        const moved =
          own && existsSync(resolve(folder, own.value))
            ? { folder: own.value, typed: text.slice(command.start, own.end) }
            : undefined;
        line.stages.push({ command, cwd: resolve(folder, moved?.folder ?? '.'), pipelineStart, moved });
        if (command.program === 'cd') folder = resolve(folder, command.verb?.value ?? home);
      }
    } else {
      line.survivesErrors = true;
      if (node.type === 'For' || node.type === 'While' || node.type === 'BraceGroup') visit(node.body);
    }
  };
  script.commands.forEach((statement) => visit(statement));
  return innerScript(line, cwd, home) ?? line;
}

function commandsOf(node: Command, home: string): Invocation[] {
  const word = ({ text, value, pos, end }: { text: string; value: unknown; pos: number; end: number }): Word => {
    const plain = typeof value === 'string' ? value : text;
    const fromHome = /^(?:~|"?\$(?:HOME|\{HOME\})"?)(?:\/|$)/.test(text);
    return { value: fromHome ? plain.replace(/^[^/]+/, () => home) : plain, start: pos, end };
  };
  const assignments = node.prefix.filter((part) => part.type === 'Assignment').map(word);
  const redirects = node.redirects.flatMap((redirect) =>
    redirect.type === 'Redirect' && redirect.target && !redirect.operator.endsWith('&')
      ? [{ ...word(redirect.target), writes: redirect.operator !== '<' }]
      : [],
  );
  return node.name ? invocationsOf([node.name, ...node.args].map(word), assignments, redirects) : [];
}

/** `git -C app` and `make -C app` work in another folder. */
function ownFolder({ program, args, verb }: Invocation): Word | undefined {
  const at = args.findIndex(({ value }) => FOLDER_OPTIONS.get(program)?.test(value));
  // After its verb, git's -C means other things.
  const applies = program !== 'git' || (args[at]?.start ?? 0) < (verb?.start ?? 0);
  return applies && at >= 0 ? args[at + 1] : undefined;
}

function innerScript({ text, stages }: ParsedLine, cwd: string, home: string): ParsedLine | undefined {
  const command = stages.length === 1 ? stages[0]?.command : undefined;
  if (!command || !SHELLS.includes(command.program) || command.elevated) return undefined;
  const script = command.args.find((_, index) => /^-[a-z]*c$/.test(command.args[index - 1]?.value ?? ''));
  if (!script) return undefined;
  // What the outer shell expanded in the script is not known, and quoting it anew would change its meaning.
  if (/[$`]/.test(text.slice(script.start, script.end).replace(/\\.|"'"|'[^']*'|("[^"]*")/g, '$1'))) return undefined;
  const inner = parseLine(script.value, cwd, home);
  return {
    ...inner,
    wrap: (edited) => text.slice(0, script.start) + quote(inner.wrap(edited)) + text.slice(script.end),
  };
}
