import { forEachChild, parse, type Command, type PipelineNode, type Statement, type SyntaxNode } from 'unbash';
import { hiddenDanger } from './hidden-danger.ts';
import { judgeCommand } from './judge-command.ts';
import { absolutePath, realPath } from './real-path.ts';
import type { Scope } from './scope.ts';
import { expandWord } from './shell/expand-word.ts';
import { readRedirections, type Streams } from './shell/redirections.ts';
import { strictest, type Judgement, type Pipeline, type Stage, type Verdict } from './verdict.ts';

/** Walks a line. Syntax that it does not accept makes the line unknown, and every command within is judged all the same. */
export class LineJudge {
  readonly #judgements: Judgement[] = [];
  readonly #scope: Scope;

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  line(text: string): Verdict {
    const script = parse(text);
    const pipelines = script.commands.flatMap((statement) => this.#statement(statement));
    // Parts of words are parsed on first use, so the errors are complete only now.
    const [error] = script.errors ?? [];
    if (error) this.#refuse(`The line does not parse: ${error.message}. Check its quotes and operators.`);
    return this.#verdict(pipelines);
  }

  argv(argv: string[]): Verdict {
    return this.#verdict([{ join: ';', stages: [this.#stage(argv, { stdout: 'keep', stderr: 'keep', fed: false })] }]);
  }

  #verdict(pipelines: Pipeline[]): Verdict {
    const [first = refusal('There is no command. Write one.'), ...others] = this.#judgements;
    const { tier, reason, ruleId } = strictest(first, ...others);
    return { tier, reason, ruleId, pipelines };
  }

  readonly #refuse = (reason: string): void => void this.#judgements.push(refusal(reason));

  #statement({ command, background }: Statement): Pipeline[] {
    if (background) this.#refuse('Nothing may run in the background. Leave out the &.');
    if (command.type !== 'AndOr') return [{ join: ';', stages: this.#pipeline(command) }];
    return command.commands.map((node, index) => ({
      join: command.operators[index - 1] ?? ';',
      stages: this.#pipeline(node),
    }));
  }

  #pipeline(node: PipelineNode): Stage[] {
    const { commands, operators, prefixes } =
      node.type === 'Pipeline' ? node : { commands: [node], operators: [], prefixes: [] };
    if (prefixes.some(({ type }) => type === 'Negation')) this.#refuse('"!" needs a shell. Leave it out.');
    const stages = commands.flatMap((command, index) => {
      if (command.type === 'Command') return this.#command(command, index > 0, operators[index] === '|&');
      this.#refuse(
        'Loops, conditions, groups and functions need a shell. Write plain commands, joined by |, &&, || or ;.',
      );
      this.#within(command);
      return [];
    });
    const [only] = stages;
    // The keyword becomes the program of that name, which times one stage.
    if (prefixes.length > 0 && only) only.command = ['time', ...only.command];
    if (stages.length === 1 && only?.argv[0] === 'cd') {
      this.#scope.cwd = realPath(absolutePath(only.command.at(-1) ?? '.', this.#scope.cwd));
    }
    return stages;
  }

  #command(command: Command, piped: boolean, pipesStderr: boolean): Stage[] {
    const words = [
      ...command.prefix.filter((node) => node.type === 'Assignment'),
      ...(command.name ? [command.name] : []),
      ...command.args,
    ];
    const argv = words.flatMap((word) => expandWord(word, this.#scope, this.#refuse));
    const streams = readRedirections(command.redirects, this.#scope, this.#refuse);
    if (streams.danger) this.#judgements.push(streams.danger);
    if (pipesStderr) streams.stderr = 'stdout';
    if (piped && streams.input !== undefined) this.#refuse('A stage cannot read both a pipe and a file. Use one.');
    this.#within(command);

    // `< file` becomes a stage of its own, so that the file is opened inside the sandbox.
    const source =
      streams.input === undefined
        ? []
        : [this.#stage(['cat', '--', streams.input], { stdout: 'keep', stderr: 'keep', fed: false })];
    return [...source, this.#stage(argv, { ...streams, fed: streams.fed || piped })];
  }

  #stage(argv: string[], { stdout, stderr, fed }: Streams): Stage {
    const scope = this.#scope;
    const { cwd } = scope;
    if (argv.some((word) => word.includes('\0')))
      this.#refuse('An argument cannot hold a NUL character. Leave it out.');
    const outcome = judgeCommand(argv, scope, fed);
    const hidden =
      outcome.opaque && outcome.tier !== 'dangerous'
        ? hiddenDanger(argv, scope, fed, (line) => new LineJudge(scope).line(line))
        : undefined;
    this.#judgements.push(hidden ?? outcome);
    const { command, env, reads, grants, unconfined } = outcome;
    return { argv, command, env, cwd, stdout, stderr, reads, grants, unconfined };
  }

  /** Judges the commands inside substitutions and compound commands. */
  #within(node: SyntaxNode): void {
    if (node.type === 'Redirected') {
      const { danger } = readRedirections(node.redirects, this.#scope, this.#refuse);
      if (danger) this.#judgements.push(danger);
    }
    if (
      node.type === 'Function' &&
      this.#scope.line
        .slice(node.body.pos, node.body.end)
        .replaceAll(' ', '')
        .includes(`${node.name.text}|${node.name.text}`)
    ) {
      this.#judgements.push({
        tier: 'dangerous',
        reason: 'This function starts copies of itself without end.',
        ruleId: 'shell.fork-bomb',
      });
    }
    forEachChild(node, (child) => {
      if (child.type === 'Statement') this.#statement(child);
      else if (child.type === 'Command') this.#command(child, false, false);
      else this.#within(child);
    });
  }
}

function refusal(reason: string): Judgement {
  return { tier: 'unknown', reason, ruleId: 'shell.syntax' };
}
