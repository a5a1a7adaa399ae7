import { stripEscapes } from '@aic/plugin-sdk/terminal/escapes';
import { styleFor } from '@aic/plugin-sdk/terminal/style';

/** Writes a line to stderr, over a progress line if one is showing. */
export function notice(line: string): void {
  process.stderr.write(`${process.stderr.isTTY && process.env.TERM !== 'dumb' ? '\r\x1b[K' : ''}${line}\n`);
}

/** A warning function that says each thing once. */
export function warnOnce(): (message: string) => void {
  const said = new Set<string>();
  return (message) => {
    if (said.has(message)) return;
    said.add(message);
    notice(`${styleFor(process.stderr).yellow('warning:')} ${stripEscapes(message)}`);
  };
}

export function debug(message: string): void {
  notice(styleFor(process.stderr).dim(`[debug +${process.uptime().toFixed(3)}s] ${stripEscapes(message)}`));
}
