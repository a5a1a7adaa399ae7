import { mkdirSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { ask } from '@aic/daemons/protocol/client';
import type { SessionInfo } from '@aic/daemons/protocol/messages';
import { listSessionSockets } from '@aic/daemons/protocol/sockets';
import type { CommandRecord } from '@aic/plugin-sdk';
import { binPath } from './run-program.ts';
import { scratchHome, type ScratchHome } from './scratch-home.ts';
import { TestTerminal } from './test-terminal.ts';
import { waitFor } from './wait-for.ts';

export const PROMPT = 'ready>';

const STARTUP = {
  bash: ['.bashrc', `PS1='${PROMPT} '`],
  zsh: ['.zshrc', `PS1='${PROMPT} '`],
  fish: ['.config/fish/config.fish', `set fish_greeting\nfunction fish_prompt; echo -n '${PROMPT} '; end`],
} as const;

/** A scratch home with aic on its PATH, and a startup file that sets a known prompt and then runs `rc`. */
export function shellHome(shell: keyof typeof STARTUP, rc = ''): ScratchHome {
  const scratch = scratchHome();
  const bin = join(scratch.root, 'bin');
  mkdirSync(bin);
  for (const name of ['aic', 'aic-session'] as const) symlinkSync(binPath(name), join(bin, name));
  scratch.env.PATH = `${bin}${delimiter}${scratch.env.PATH ?? ''}`;
  const [file, prompt] = STARTUP[shell];
  scratch.write(join(scratch.home, file), `${prompt}\n${rc}\n`);
  // These spare a first start its slow work: Debian's zsh sets up completion, and fish reads every manual page.
  if (shell === 'zsh') scratch.write(join(scratch.home, '.zshenv'), 'skip_global_compinit=1\n');
  for (const folder of shell === 'fish' ? ['.local/share', '.cache'] : []) {
    mkdirSync(join(scratch.home, folder, 'fish/generated_completions'), { recursive: true });
  }
  return scratch;
}

/** An interactive shell whose prompt is `PROMPT`. */
export class TestShell extends TestTerminal {
  constructor(
    readonly scratch: ScratchHome,
    argv: [string, ...string[]],
    env?: Record<string, string>,
  ) {
    super(scratch, argv, { env });
  }

  private get prompts(): number {
    return this.text.split(PROMPT).length - 1;
  }

  /** Waits for a prompt with nothing typed after it, once `seen` have gone by. */
  async prompted(seen = 0): Promise<this> {
    await waitFor(
      () => `a prompt on this screen:\n${this.text}`,
      () => this.prompts > seen && this.text.endsWith(PROMPT),
    );
    return this;
  }

  /** Types keys and waits for the next prompt. */
  async press(keys: string): Promise<void> {
    const seen = this.prompts;
    this.type(keys);
    await this.prompted(seen);
  }

  /** Enters each line at a prompt of its own, and returns what the last one printed. */
  async run(...lines: string[]): Promise<string> {
    for (const line of lines) await this.press(`${line}\r`);
    return this.text.split(PROMPT).at(-2)?.split('\n').slice(1).join('\n').trim() ?? '';
  }

  /** The socket of the only session in this home. */
  get socket(): string {
    const [session, other] = listSessionSockets(this.scratch.paths);
    if (!session || other) throw new Error(`There is not exactly one session:\n${this.text}`);
    return session.socket;
  }

  async info(): Promise<SessionInfo> {
    const reply = await ask(this.socket, 'GetSessionInfo', undefined, 20_000);
    if (reply.status !== 'ok') throw new Error(reply.reason);
    return reply.answer.SessionInfo;
  }

  async records(): Promise<CommandRecord[]> {
    const reply = await ask(this.socket, 'GetRecentCommands', { count: 1000 }, 20_000);
    if (reply.status !== 'ok') throw new Error(reply.reason);
    return reply.answer.CommandRecords;
  }

  /** Waits until `command` is the last record, and the shell is at its prompt again. */
  async recorded(command: string): Promise<void> {
    await waitFor(
      () => `a record of ${command}:\n${this.text}`,
      async () => (await this.records()).at(-1)?.command === command,
    );
    await this.prompted();
  }

  /** Each record as `[command, exit code, …output lines]`. */
  async summary(): Promise<unknown[][]> {
    return (await this.records()).map(({ command, exit_code, output_lines }) => [command, exit_code, ...output_lines]);
  }
}

/** For a `describe` block: a function that starts shells, which are closed after each test. */
export function shellStarter(
  afterEach: (work: () => void) => void,
): (...args: ConstructorParameters<typeof TestShell>) => Promise<TestShell> {
  const open: TestShell[] = [];
  afterEach(() => open.splice(0).forEach((shell) => shell.close()));
  return (...args) => {
    const shell = new TestShell(...args);
    open.push(shell);
    return shell.prompted();
  };
}
