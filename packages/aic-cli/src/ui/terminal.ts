import { openSync } from 'node:fs';
import { ReadStream } from 'node:tty';

/** The streams of a prompt, as `@inquirer/prompts` takes them in its second argument. */
export interface Terminal {
  input: ReadStream;
  output: NodeJS.WriteStream;
}

/** Runs `ask` on the user's terminal, through `/dev/tty` when stdin is a pipe. With no terminal: undefined. */
export async function withTerminal<T>(ask: (terminal: Terminal) => Promise<T>): Promise<T | undefined> {
  if (!process.stderr.isTTY) return undefined;
  const input = process.stdin.isTTY ? process.stdin : openControllingTerminal();
  if (!input) return undefined;
  try {
    return await ask({ input, output: process.stderr });
  } finally {
    if (input !== process.stdin) input.destroy();
  }
}

/** A yes-or-no question. Enter means no, and so does having no terminal. */
export async function confirm(message: string): Promise<boolean> {
  const answer = await withTerminal(async (terminal) => {
    const prompts = await import('@inquirer/prompts');
    return prompts.confirm({ message, default: false }, terminal);
  });
  return answer ?? false;
}

function openControllingTerminal(): ReadStream | undefined {
  try {
    return new ReadStream(openSync('/dev/tty', 'r'));
  } catch {
    return undefined;
  }
}
