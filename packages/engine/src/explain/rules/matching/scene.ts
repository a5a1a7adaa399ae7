import { basename } from 'node:path';
import type { CommandRecord, ErrorRule, Failure, Hit, Machine, RuleAnswer } from '@aic/plugin-sdk';
import type { Context } from '../../../config/context.ts';
import type { Digest } from '../../../digest/digest.ts';
import { openMachine } from '../../machine/open-machine.ts';
import { lineEditor } from './line-editor.ts';
import { nearest } from './nearest.ts';
import { Output } from './output.ts';
import { parseLine, type ParsedLine, type Stage } from './parse-line.ts';
import { isFromContainer, programsHeard, runsElsewhere, runsOtherCode } from './voices.ts';

const MAX_STAGES = 12;
const MAX_HITS = 4;

/** One failure, read once and put to each rule in turn. */
export class Scene {
  /** Those in the command line, and those that plainly wrote the output. */
  readonly programs: string[];
  readonly #facts: Pick<Failure, 'record' | 'local' | 'shell' | 'lines' | 'evidence'>;
  readonly #line: ParsedLine | undefined;
  readonly #stages: Stage[];
  readonly #output: Output;
  readonly #elsewhere: boolean;
  readonly #toolsOnly: boolean;
  readonly #machineAt: (cwd: string | undefined) => Machine;

  constructor(context: Context, record: CommandRecord, { lines, evidence }: Digest, known: Partial<Machine> = {}) {
    const cwd = record.cwd ?? context.cwd;
    const shell = basename(context.env.SHELL ?? 'sh');
    this.#facts = { record, local: record.command !== null && !lines.some(isFromContainer), shell, lines, evidence };
    this.#line = record.command === null ? undefined : parseLine(record.command, cwd, context.paths.home);
    this.#stages = this.#line?.stages.slice(-MAX_STAGES) ?? [];
    this.#machineAt = (folder) => ({ ...openMachine(context, folder ?? cwd), ...known });

    const commands = this.#stages.map(({ command }) => command);
    this.#output = new Output(lines, evidence, commands);
    // ssh's own errors are about this machine, even when it was to run a command on another.
    const relays = commands.some(runsElsewhere) && !this.#output.text.startsWith('ssh: ');
    this.#elsewhere = relays || lines.some(isFromContainer);
    this.#toolsOnly = this.#line?.survivesErrors === false && !commands.some(runsOtherCode);
    const heard = this.#elsewhere ? [] : programsHeard(this.#output.text);
    this.programs = [...new Set([...commands.map(({ program }) => program), ...heard])];
  }

  /** Of the rule's answers about the commands of the line, the first with a fix, else the first. */
  async ask(rule: ErrorRule): Promise<RuleAnswer | undefined> {
    let causeOnly: RuleAnswer | undefined;
    for (const stage of this.#suspects(rule)) {
      const answer = await this.#askAbout(rule, stage);
      if (answer?.fixes?.some(({ command }) => command !== undefined)) return answer;
      causeOnly ??= answer;
    }
    return causeOnly;
  }

  #suspects({ programs }: ErrorRule): (Stage | undefined)[] {
    if (programs && !programs.some((program) => this.programs.includes(program))) return [];
    if (!programs && this.#elsewhere) return [];
    // The last first: a `cd` before it has moved the folder that the output's paths start from.
    const stages = this.#stages.filter(({ command }) => programs?.includes(command.program) ?? true).reverse();
    return stages.length > 0 ? stages : [undefined];
  }

  async #askAbout(rule: ErrorRule, stage: Stage | undefined): Promise<RuleAnswer | undefined> {
    const voice = !this.#toolsOnly ? 'mixed' : rule.programs && stage ? 'expected' : 'one-tool';
    const decisive = (pattern: RegExp | readonly RegExp[]): Hit[] =>
      this.#output.decisive([pattern].flat(), voice, stage?.command.program);
    if ('match' in rule) return rule.match(this.#failure(stage, decisive));

    for (const hit of decisive(rule.pattern).slice(0, MAX_HITS)) {
      const answer = await rule.explain(hit, this.#failure(stage, decisive));
      if (answer) return { ...answer, evidence: [hit, ...(answer.evidence ?? [])] };
    }
    return undefined;
  }

  #failure(stage: Stage | undefined, decisive: (pattern: RegExp | readonly RegExp[]) => Hit[]): Failure {
    const { cwd, pipelineStart = 0, moved } = stage ?? this.#stages.at(-1) ?? {};
    return {
      ...this.#facts,
      ...lineEditor(this.#line, pipelineStart, moved),
      command: stage?.command,
      machine: this.#machineAt(cwd),
      find: (pattern) => decisive(pattern)[0],
      search: (pattern) => this.#output.search([pattern]),
      nearest,
    };
  }
}
