import { binPath, runAic, type Outcome, type RunOptions } from './run-program.ts';
import type { ScratchHome } from './scratch-home.ts';
import { TestTerminal, type TerminalOptions } from './test-terminal.ts';

/** Pipes lines to the built `aic chat`, which takes them one after another. Slash commands print to stderr. */
export function chatLines(
  scratch: ScratchHome,
  lines: readonly string[],
  { args = [], ...options }: RunOptions & { args?: string[] } = {},
): Promise<Outcome> {
  return runAic(scratch, ['chat', ...args], { ...options, input: lines.map((line) => `${line}\n`).join('') });
}

/** The built `aic chat` on a terminal, once its prompt is up. Send a line with `type('…\r')`, and `close()` it. */
export async function openChat(
  scratch: ScratchHome,
  { args = [], ...options }: TerminalOptions & { args?: string[] } = {},
): Promise<TestTerminal> {
  const terminal = new TestTerminal(scratch, [process.execPath, binPath('aic'), 'chat', ...args], options);
  await terminal.shows('you ❯');
  return terminal;
}
