import type { Machine, OutputLine } from '@aic/plugin-sdk';
import { parse } from 'unbash';
import { sharesFile, toolOf } from '../digest/text/speech.ts';
import { ownScript } from './rules/advice/own-script.ts';
import { parseLine } from './rules/matching/parse-line.ts';
import { runsOtherCode } from './rules/matching/voices.ts';

/** A file that is sourced may turn `-e` on, too. */
const STOPS_ON_ERRORS =
  /(?:\bset|sh)\s+(?:[-+]\w+\s+)*-[a-z]*e|errexit|\btrap\b.*\bERR\b|(?:^|[;&|])\s*(?:source|\.)\s/m;
const SHRUGGED = /\|\|\s*(?:true|:|echo\b[^&|]*)\s*$/;
const CONDITIONAL = /&|\|\||^\s*(?:if|elif|while|until|!)\s/;
const READS_STATUS = /\$\{?\?|PIPESTATUS|^exit$/;
/** The shell's own errors that do not end it. */
const CANNOT_RUN =
  /^\S+: (?:line )?\d+: (?:([^\s:]+): (?:(?:command )?not found|No such file|Permission denied)|(\[): .*(?:expected|operator|arguments))/;

/** The steps that a command line runs, as far as they can be read from the line or from its script. */
export interface ScriptFlow {
  /** Whether the step that printed this is certainly not where the script ended, and no later step uses its files. */
  wentOnAfter(message: string): boolean;
  /** The step whose status is the script's, if there is no other way out. */
  ending: string | undefined;
  /** Whether it has an `exit`, before which it may have given its own reason. */
  exits: boolean;
}

interface Step {
  text: string;
  /** With the functions that it calls. */
  code: string;
}

const wordsOf = (code: string): string[] => code.split(/[\s;&|()`"'<>]+/);
const leaves = ({ code }: Step): boolean => wordsOf(code).some((word) => word === 'exit' || word === 'exec');

export function readFlow(command: string, lines: readonly OutputLine[], machine: Machine): ScriptFlow | undefined {
  const text = scriptText(command, lines, machine) ?? '';
  const steps = stepsOf(text);
  if (steps.length < 2) return undefined;
  const stops = STOPS_ON_ERRORS.test(`${command}\n${text}`);

  const goesOn = (step: Step, speaker: string): boolean => {
    if (leaves(step) || READS_STATUS.test(step.code)) return false;
    const calls = step.code.replace(/\d?>&\d|&>/g, '').split(/[;\n]/);
    return calls
      .filter((call) => wordsOf(call).includes(speaker))
      .every(
        (call) =>
          SHRUGGED.test(call) || (speaker === '[' && /^\s*if /.test(call)) || (!stops && !CONDITIONAL.test(call)),
      );
  };
  return {
    ending: stops || steps.slice(0, -1).some(leaves) ? undefined : steps.at(-1)?.text,
    exits: steps.some(leaves),
    wentOnAfter(message) {
      const speaker = speakerOf(message);
      const own = steps.filter(({ code }) => speaker !== undefined && wordsOf(code).includes(speaker));
      // A test that is malformed on the way is another one than the test that fails silently at the end.
      const suspects = speaker === '[' ? own.filter((step) => isAt(text, step, message)) : own;
      return (
        suspects.length > 0 &&
        suspects.every((step) => {
          const later = steps.slice(steps.indexOf(step) + 1).map(({ code }) => code);
          const rest = later.join('\n');
          if (later[0] === undefined || READS_STATUS.test(later[0]) || !goesOn(step, speaker ?? '')) return false;
          if (sharesFile(step.code, rest)) return false;
          // A later step that runs other code may have started the same program.
          return (
            sharesFile(message, step.code) ||
            !parseLine(rest, machine.cwd, machine.home).stages.some((stage) => runsOtherCode(stage.command))
          );
        })
      );
    },
  };
}

/** Not `cd`: whatever fails in the wrong folder afterwards fails because of it. */
function speakerOf(message: string): string | undefined {
  const [, program, test] = CANNOT_RUN.exec(message) ?? [];
  const speaker = program ?? test ?? (message.startsWith('fatal: ') ? 'git' : toolOf(message));
  return speaker === 'cd' ? undefined : speaker;
}

function isAt(script: string, { code }: Step, message: string): boolean {
  const line = script.split('\n')[Number(/(\d+): \[/.exec(message)?.[1]) - 1]?.trim();
  return line !== undefined && (code.includes(line) || line.includes(code));
}

function stepsOf(script: string): Step[] {
  const { commands, errors } = parse(script);
  if (errors?.length) return [];
  const functions = new Map<string, string>();
  const steps: Step[] = [];
  for (const { command, pos, end } of commands) {
    const text = script.slice(pos, end).replace(/[;\s]+$/, '');
    const called = [...new Set(wordsOf(text))].flatMap((word) => functions.get(word) ?? []);
    const code = [...new Set([text, ...called].flatMap((part) => part.split('\n')))].join('\n');
    if (command.type === 'Function') functions.set(command.name.value, code);
    else steps.push({ text, code });
  }
  return steps;
}

function scriptText(command: string, lines: readonly OutputLine[], machine: Machine): string | undefined {
  const line = parseLine(command, machine.cwd, machine.home);
  const [first, second] = line.stages;
  if (!first) return undefined;
  if (second) return line.text;
  if (!['npm', 'pnpm', 'yarn'].includes(first.command.program)) return ownScript(machine, first.command)?.text;
  // They print each script that they run, npm and pnpm under a heading.
  const echoed = lines.flatMap(({ text }) => /^[>$] (.+)/.exec(text)?.[1] ?? []);
  return echoed.length <= (first.command.program === 'yarn' ? 1 : 2) ? echoed.at(-1) : undefined;
}
