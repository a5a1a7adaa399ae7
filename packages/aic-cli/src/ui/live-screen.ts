import { setTimeout as sleep } from 'node:timers/promises';
import { truncateToWidth } from '@earendil-works/pi-tui/dist/utils.js';
import { untilInterrupted } from '@aic/plugin-sdk/terminal/interrupt';

const ENTER = '\x1b[?1049h\x1b[?25l';
const LEAVE = '\x1b[?25h\x1b[?1049l';
const QUIT_KEYS = /[qQ\x03\x04]/;

/** Redraws `frame` on the alternate screen until the user presses q or Ctrl-C. Both stdin and stdout must be terminals. */
export async function showLive(frame: () => Promise<string[]>, everyMs: number): Promise<void> {
  const { stdin, stdout } = process;
  const quit = new AbortController();
  const onKeys = (keys: Buffer): void => {
    if (QUIT_KEYS.test(keys.toString())) quit.abort();
  };
  await untilInterrupted(async (interrupt) => {
    interrupt.addEventListener('abort', () => quit.abort());
    stdin.setRawMode(true).on('data', onKeys);
    stdout.write(ENTER);
    try {
      while (!quit.signal.aborted) {
        const lines = (await frame()).slice(0, stdout.rows || undefined);
        const fitted = lines.map((line) => `\x1b[K${truncateToWidth(line, (stdout.columns || 80) - 1)}`);
        stdout.write(`\x1b[H${fitted.join('\n')}\x1b[J`);
        await sleep(everyMs, undefined, { signal: quit.signal }).catch(() => undefined);
      }
    } finally {
      stdout.write(LEAVE);
      stdin.setRawMode(false).off('data', onKeys).pause();
    }
  });
}
