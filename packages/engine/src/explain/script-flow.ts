import type { Machine, OutputLine } from '@aic/plugin-sdk';
import { parse, type SyntaxNode } from 'unbash';
import { sharesFile, toolOf } from '../digest/text/speech.ts';
import { ownScript } from './rules/advice/own-script.ts';
import { parseLine } from './rules/matching/parse-line.ts';
import { runsOtherCode } from './rules/matching/voices.ts';

/** A file that is sourced may turn `-e` on, too. */
const STOPS_ON_ERRORS =
  /(?:\bset|sh)\s+(?:[-+]\w+\s+)*-[a-z]*e|errexit|\btrap\b.*\bERR\b|(?:^|[;&|])\s*(?:source|\.)\s/m;
const SHRUG = /^(?:true|:|echo\b[^;&|]*)$/;
const READS_STATUS = /\$\{?\?|PIPESTATUS|^exit$/;
/** The shell's own errors that do not end it. */
const CANNOT_RUN = /^\S+: (?:line )?\d+: ([^\s:]+): (?:(?:command )?not found|No such file|Permission denied)/;

/** The steps that a command line runs, as far as they can be read from the line or from its script. */
export interface ScriptFlow {
  /** Whether the step that printed this is certainly not where the script ended, and no later step uses its files. */
  wentOnAfter(message: string): boolean;
  /** The step whose status is the script's, if there is no other way out. */
  ending: string | undefined;
}

export function readFlow(command: string, lines: readonly OutputLine[], machine: Machine): ScriptFlow | undefined {
  const text = scriptText(command, lines, machine);
  const script = text === undefined ? undefined : parse(text);
  if (text === undefined || !script || script.errors?.length) return undefined;
  const source = ({ pos, end }: SyntaxNode): string => text.slice(pos, end).replace(/[;\s]+$/, '');
  const steps = script.commands.map((statement) => ({
    node: statement.type === 'Statement' ? statement.command : statement,
    text: source(statement),
  }));
  const stops = STOPS_ON_ERRORS.test(`${command}\n${text}`);

  const goesOn = (node: SyntaxNode): boolean => {
    if (node.type !== 'AndOr') return !stops && (node.type === 'Command' || node.type === 'Pipeline');
    const last = node.commands.at(-1);
    return node.operators.at(-1) === '||' && last !== undefined && SHRUG.test(source(last));
  };
  const hasOtherExits = stops || steps.slice(0, -1).some((step) => /\b(?:exit|exec)\b/.test(step.text));
  return {
    ending: hasOtherExits ? undefined : steps.at(-1)?.text,
    wentOnAfter(message) {
      const speaker = CANNOT_RUN.exec(message)?.[1] ?? (message.startsWith('fatal: ') ? 'git' : toolOf(message));
      const own = steps.filter((step) => speaker !== undefined && step.text.split(/[\s;&|()`"'<>]/).includes(speaker));
      return (
        own.length > 0 &&
        own.every((step) => {
          const later = steps.slice(steps.indexOf(step) + 1).map((next) => next.text);
          const rest = later.join('\n');
          if (!goesOn(step.node) || /^(?:exec|cd)\b|&$/.test(step.text)) return false;
          if (later[0] === undefined || READS_STATUS.test(later[0]) || sharesFile(step.text, rest)) return false;
          // A later step that runs other code may have started the same program.
          return (
            sharesFile(message, step.text) ||
            !parseLine(rest, machine.cwd, machine.home).stages.some((stage) => runsOtherCode(stage.command))
          );
        })
      );
    },
  };
}

function scriptText(command: string, lines: readonly OutputLine[], machine: Machine): string | undefined {
  const line = parseLine(command, machine.cwd, machine.home);
  const [first, second] = line.stages;
  if (!first || second) return line.text;
  if (!['npm', 'pnpm', 'yarn'].includes(first.command.program)) return ownScript(machine, first.command)?.text;
  // They print each script that they run, npm and pnpm under a heading.
  const echoed = lines.flatMap(({ text }) => /^[>$] (.+)/.exec(text)?.[1] ?? []);
  return echoed.length <= (first.command.program === 'yarn' ? 1 : 2) ? echoed.at(-1) : undefined;
}
