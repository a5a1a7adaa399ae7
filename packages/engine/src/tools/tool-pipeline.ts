import type { CommandRequest, Host, ToolContext, ToolDescription } from '@aic/plugin-sdk';
import { systemReason } from '../config/system-error.ts';
import { workspaceConfig } from '../policy/workspace-config.ts';
import { findWorkspace } from '../policy/workspace.ts';
import type { Services } from '../registry/services.ts';
import type { Action } from './action.ts';
import type { Approver } from './approval.ts';
import { Budget } from './budget.ts';
import { CircuitBreaker, MAX_FAILURES, PAUSE_SECS } from './circuit-breaker.ts';
import type { CommandGate } from './commands/command-gate.ts';
import { Consent } from './consent.ts';
import { functionAction } from './function-action.ts';
import type { InputChecker } from './input-checker.ts';
import { Passage } from './passage.ts';
import { Repeats } from './repeats.ts';
import { sortedJson } from './sorted-json.ts';
import type { ToolResult } from './tool-result.ts';
import { loadTools, type LoadedTool } from './toolbox.ts';

export interface PipelineOptions {
  host: Host;
  /** Without one, whatever needs a yes is denied. */
  approve?: Approver;
  /** Leaves out commands, and tools that change things. */
  readOnly?: boolean;
  /** Only these defined tools, for a caller with no user behind it: not even the user's own rules let it change anything. */
  lent?: readonly string[];
  /** In place of the repository around the working folder. */
  workspace?: string;
  /** Milliseconds, for the limits and the circuit breaker. */
  now?: () => number;
}

/** The one way to call a tool, for the length of one chat. Calls may be made in parallel. */
export class ToolPipeline {
  /** A tool's `cwd` does not move it. */
  readonly workspace: string;
  readonly budget: Budget;
  readonly #services: Services;
  readonly #options: PipelineOptions;
  readonly #breaker: CircuitBreaker;
  readonly #consent: Consent;
  readonly #repeats = new Repeats();
  readonly #closing = new AbortController();
  #tools: Promise<Map<string, LoadedTool>> | undefined;
  #checker: Promise<InputChecker> | undefined;
  #gate: Promise<CommandGate> | undefined;

  constructor(services: Services, options: PipelineOptions) {
    const { approve, now = () => performance.now() } = options;
    this.#services = { ...services, config: workspaceConfig(services) };
    this.#options = options;
    this.workspace = options.workspace ?? findWorkspace(services.cwd);
    this.budget = new Budget(services.config, now);
    this.#breaker = new CircuitBreaker(now);
    this.#consent = new Consent(approve, this.budget);
  }

  async descriptions(): Promise<ToolDescription[]> {
    return [...(await this.#loadTools()).values()]
      .filter((loaded) => this.#isOffered(loaded))
      .map(({ tool: { name, description, parameters } }) => ({ name, description, parameters }));
  }

  /** Has the sources of tools end their connections and programs. */
  close(): void {
    this.#closing.abort();
  }

  startTurn(): void {
    this.budget.startTurn();
    this.#repeats.forgetAllBut();
  }

  /** For putting calls in order. It runs nothing, and the call is judged again when it is made. */
  async wouldChange(name: string, input: unknown): Promise<boolean> {
    const action = await this.#judge(name, input).catch(systemReason);
    return typeof action !== 'string' && action.changes;
  }

  /** What would become of a command line. It runs nothing. */
  async previewCommand(line: string): Promise<{ tier: Action['tier']; details: string[] }> {
    const action = await this.#commandAction({ line }, false);
    const details = action.refusal ? [action.refusal.reason] : [...action.describe(), ...action.reasonsToAsk()];
    return { tier: action.tier, details };
  }

  /** Whatever happens to the call is a result. It rejects only when `signal` is aborted, once its children are gone. */
  async call(name: string, input: unknown, signal = new AbortController().signal): Promise<ToolResult> {
    signal.throwIfAborted();
    const key = sortedJson([name, input]);
    const earlier = this.#repeats.find(key);
    if (!earlier) return this.#repeats.keep(key, this.#pass(name, input, key, signal));

    const first = await earlier;
    await this.#services.audit.tryRecord('tool_repeated', { tool: name, corr: first.corr });
    const note = '[aic] This call was already made in this turn, and is not made again. It gave:';
    return { ...first, repeated: true, text: this.#services.redactor.redact(`${note}\n${first.text}`) };
  }

  async #pass(name: string, input: unknown, key: string, signal: AbortSignal): Promise<ToolResult> {
    await this.#services.redactor.loadStoredSecrets();
    const passage = new Passage(this.#services, name);
    const action = await this.#judge(name, input).catch(systemReason);
    if (typeof action === 'string') return passage.refuse('invalid', action, { kind: 'tool', facts: { input } });
    if (action.refusal) return passage.refuse(action.refusal.status, action.refusal.reason, action);
    if (this.#options.lent && action.changes) {
      return passage.refuse('denied', 'It changes state or sends data out, and only reading is allowed here.', action);
    }

    const late = this.budget.outOfTime();
    if (late) return passage.refuse('limit', `${late} Answer with what you have.`, action);
    const pause = this.#breaker.secondsLeft(name);
    if (pause > 0) return passage.refuse('paused', `${name} keeps failing, and is paused for ${pause} s.`, action);

    const decision = await this.#consent.decide(name, action, signal);
    const result =
      'status' in decision
        ? await passage.refuse(decision.status, decision.reason, action)
        : await passage.run(action, decision.approved, signal);
    signal.throwIfAborted();
    if (action.changes && !('status' in decision)) this.#repeats.forgetAllBut(key);
    await this.#tellBreaker(name, result);
    return result;
  }

  /** The action that a call stands for, or what is wrong with the call. */
  async #judge(name: string, written: unknown): Promise<Action | string> {
    const loaded = (await this.#loadTools()).get(name);
    if (!loaded || !this.#isOffered(loaded)) {
      const names = (await this.descriptions()).map((tool) => tool.name);
      return `There is no tool ${name} in this chat. There are: ${names.join(', ') || 'none'}.`;
    }
    const { tool } = loaded;
    // Aliases go first, so that the schema and the classifier both see what will really be used.
    const real = restoreAliases(this.#services, written);
    this.#checker ??= import('./input-checker.ts').then(({ InputChecker }) => new InputChecker());
    const checked = (await this.#checker).check(tool, real);
    if ('problem' in checked) return checked.problem;

    const restored = JSON.stringify(real) !== JSON.stringify(written);
    return 'command' in tool
      ? this.#commandAction(tool.command(checked.input), restored)
      : functionAction(this.#services, {
          tool,
          pin: loaded,
          input: checked.input,
          restored,
          toolContext: this.#toolContext(),
        });
  }

  async #commandAction(request: CommandRequest, restored: boolean): Promise<Action> {
    this.#gate ??= import('./commands/command-gate.ts').then(({ openCommandGate }) =>
      openCommandGate(this.#services, this.workspace),
    );
    const { commandAction } = await import('./commands/command-action.ts');
    return commandAction(await this.#gate, request, restored);
  }

  async #tellBreaker(tool: string, { status }: ToolResult): Promise<void> {
    if (status === 'ok') this.#breaker.succeeded(tool);
    if ((status === 'error' || status === 'timeout') && this.#breaker.failed(tool)) {
      await this.#services.audit.tryRecord('circuit_opened', { tool, failures: MAX_FAILURES, pause_secs: PAUSE_SECS });
    }
  }

  #isOffered({ tool }: LoadedTool): boolean {
    return !this.#options.readOnly || (!('command' in tool) && tool.effect === 'read');
  }

  #loadTools(): Promise<Map<string, LoadedTool>> {
    return (this.#tools ??= loadTools(
      this.#services,
      { ...this.#toolContext(), closed: this.#closing.signal },
      this.#options.lent,
    ));
  }

  #toolContext(): Omit<ToolContext, 'signal'> {
    return { host: this.#options.host, workspace: this.workspace };
  }
}

function restoreAliases({ redactor }: Services, input: unknown): unknown {
  return JSON.parse(JSON.stringify(input ?? null), (_, value: unknown) =>
    typeof value === 'string' ? redactor.restoreIssued(value) : value,
  );
}
