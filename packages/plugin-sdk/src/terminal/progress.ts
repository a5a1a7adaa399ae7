import { styleFor } from './style.ts';

const FRAMES = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const FRAME_MS = 100;
const QUIET_FRAMES = 4;

/** Shows a spinner on stderr, if that is a terminal and the work lasts. Returns the function that removes it. */
export function showProgress(label: string | (() => string)): () => void {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return () => undefined;
  let frame = 0;
  const timer = setInterval(() => {
    if (++frame < QUIET_FRAMES) return;
    const text = `${FRAMES.charAt(frame % FRAMES.length)} ${typeof label === 'string' ? label : label()}`;
    // The cursor stays visible, so there is nothing to restore if aic is killed.
    process.stderr.write(`\r\x1b[K${styleFor(process.stderr).dim(text.slice(0, (process.stderr.columns || 80) - 1))}`);
  }, FRAME_MS).unref();
  return () => {
    clearInterval(timer);
    if (frame >= QUIET_FRAMES) process.stderr.write('\r\x1b[K');
    frame = 0;
  };
}

export async function withProgress<T>(label: string | (() => string), work: Promise<T>): Promise<T> {
  const stop = showProgress(label);
  try {
    return await work;
  } finally {
    stop();
  }
}
