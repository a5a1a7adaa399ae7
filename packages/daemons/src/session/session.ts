import { rmSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import { ReadStream } from 'node:tty';
import type { Paths } from '@aic/engine/config/paths';
import { ensureRuntimeFolder } from '@aic/engine/store/runtime-folder';
import type { SessionInfo } from '../protocol/messages.ts';
import { serve, type Listener } from '../protocol/server.ts';
import { sessionSocketName } from '../protocol/sockets.ts';
import { Announcer } from './announcer.ts';
import { inheritedFileLimit } from './launch/inherited.ts';
import { launcher } from './launch/launcher.ts';
import type { ShellCommand } from './launch/shell-command.ts';
import { randomId } from './random-id.ts';
import { CommandLog } from './record/command-log.ts';
import { OutputScanner } from './record/output-scanner.ts';
import { Recorder } from './record/recorder.ts';
import { relayInput } from './relay/input-relay.ts';
import { OutputRelay } from './relay/output-relay.ts';
import { ShellTerminal } from './relay/shell-terminal.ts';
import { makeTerminalRaw, resetModes } from './relay/user-terminal.ts';
import { sessionHandlers } from './session-handlers.ts';
import type { SessionSettings } from './settings.ts';

const STOP_SIGNALS = ['SIGHUP', 'SIGINT', 'SIGQUIT', 'SIGTERM'] as const;

export interface Outcome {
  exitCode: number;
  /** False if the session was stopped, or lost its terminal. */
  shellExited: boolean;
}

/** One captured shell: its terminal, the relay to the user's, the log of its commands and the socket that serves it. */
export class Session {
  private readonly id = randomId();
  private readonly nonce = randomId();
  private readonly createdAt = new Date().toISOString();
  private readonly socket: string;
  private readonly log: CommandLog;
  private readonly announcer: Announcer;
  private folder: string | null = null;
  private terminal: ShellTerminal | undefined;
  private output: OutputRelay | undefined;

  constructor(
    paths: Paths,
    private readonly command: ShellCommand,
    private readonly settings: SessionSettings,
  ) {
    this.socket = join(ensureRuntimeFolder(paths), sessionSocketName(this.id));
    this.announcer = new Announcer(paths, this.socket, () => this.info());
    this.log = new CommandLog(settings.maxLines, () => {
      this.follow(this.terminal?.folder() ?? null);
      this.announcer.announce();
    });
  }

  /** Throws only before the shell has started. */
  async run(version: string): Promise<Outcome> {
    const stopped = new Promise<number>((resolve) => {
      for (const name of STOP_SIGNALS) process.on(name, () => resolve(128 + constants.signals[name]));
    });
    const log = (): CommandLog => (this.output?.catchUp(), this.log);
    const view = { log, info: () => this.info(), requestCount: () => listener.requestCount, version };
    const listener: Listener = await serve(this.socket, sessionHandlers(view), 'aicd');
    process.once('exit', () => rmSync(this.socket, { force: true }));
    this.announcer.announce();
    const outcome = await this.relay(stopped);
    void listener.close();
    await this.announcer.withdraw();
    return outcome;
  }

  private async relay(stopped: Promise<number>): Promise<Outcome> {
    const terminal = (this.terminal = this.startShell());
    const recorder = new Recorder(this.log, this.nonce, terminal, this.settings);
    const scanner = new OutputScanner(this.nonce, {
      text: (bytes) => recorder.text(bytes),
      mark: (mark) => {
        recorder.mark(mark);
        if (mark.nonce === this.nonce) this.follow(mark.folder ?? null);
      },
    });
    // Unlike process.stdout this stream does not block, so a terminal that has stopped reading stops only the output.
    const screen = new ReadStream(1);
    const output = (this.output = new OutputRelay(terminal.master, screen, (chunk) => scanner.scan(chunk)));
    const keyboard = relayInput(terminal.master, () => recorder.typed());
    process.stdout.on('resize', () => terminal.resize(process.stdout.getWindowSize()));

    const hungUp = new Promise<number>((resolve) => {
      const report = (): void => resolve(128 + constants.signals.SIGHUP);
      keyboard.on('end', report).on('error', report);
      screen.on('error', report);
    });
    const outcome = await Promise.race([
      terminal.exited.then(async (exitCode) => {
        keyboard.pause();
        await output.drain();
        return { exitCode, shellExited: true };
      }),
      Promise.race([stopped, hungUp]).then((exitCode) => ({ exitCode, shellExited: false })),
    ]);
    if (!outcome.shellExited) {
      terminal.hangUp();
      screen.write(resetModes(scanner.onAlternateScreen));
    }
    return outcome;
  }

  private startShell(): ShellTerminal {
    const { argv, env } = this.command;
    const ours = { AIC_SESSION_ID: this.id, AIC_SESSION_NONCE: this.nonce, AIC_SESSION_SOCKET: this.socket };
    const launch = launcher({ argv, env: { ...env, ...ours } }, makeTerminalRaw(), inheritedFileLimit());
    const terminal = new ShellTerminal(launch, process.stdout.getWindowSize(), argv[0]);
    this.folder = terminal.folder();
    return terminal;
  }

  /** tmux and terminals open a new pane in the folder of the foreground process, which is this one. */
  private follow(folder: string | null): void {
    if (folder === null || folder === this.folder) return;
    this.folder = folder;
    try {
      process.chdir(folder);
    } catch {
      // It was deleted under the shell.
    }
  }

  private info(): SessionInfo {
    return {
      id: this.id,
      pid: process.pid,
      state: 'Attached',
      created_at: this.createdAt,
      last_command_at: this.log.commands.at(-1)?.facts.timestamp ?? null,
      attached_tty: this.terminal?.device ?? null,
      shell: this.command.argv[0],
      cwd: this.folder,
    };
  }
}
