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
        line.stages.push({ command, cwd: resolve(folder, ownFolder(command)), pipelineStart });
        if (command.program === 'cd') folder = resolve(folder, command.verb?.value ?? home);
      }
    } else line.survivesErrors = true;
  };
  script.commands.forEach((statement) => visit(statement));
  return innerScript(line, cwd, home) ?? line;
}

function commandsOf(node: Command, home: string): Invocation[] {
  const word = ({ text, value, pos, end }: { text: string; value: unknown; pos: number; end: number }): Word => {
    const plain = typeof value === 'string' ? value : text;
    return { value: /^~(?:\/|$)/.test(text) ? home + plain.slice(1) : plain, start: pos, end };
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
function ownFolder({ program, args, verb }: Invocation): string {
  const at = args.findIndex(({ value }) => value === '-C');
  const applies = program === 'make' || (program === 'git' && (args[at]?.start ?? 0) < (verb?.start ?? 0));
  return (applies && at >= 0 ? args[at + 1]?.value : undefined) ?? '.';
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
