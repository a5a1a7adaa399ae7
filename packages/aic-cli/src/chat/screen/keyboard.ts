import { StringDecoder } from 'node:string_decoder';
import { StdinBuffer } from '@earendil-works/pi-tui/dist/stdin-buffer.js';

const PASTE_MODE_ON = '\x1b[?2004h';
const PASTE_MODE_OFF = '\x1b[?2004l';
/** Long enough for the rest of an arrow key to cross a slow connection. */
const ESCAPE_MS = 30;

export interface KeyHandlers {
  key(key: string): void;
  paste(text: string): void;
  /** The terminal has gone. */
  end(): void;
}

/** Reads whole keys and pastes in raw mode. Returns the function that puts the terminal back. */
export function readKeys(input: NodeJS.ReadStream, write: (text: string) => void, on: KeyHandlers): () => void {
  const keys = new StdinBuffer({ timeout: ESCAPE_MS });
  const decoder = new StringDecoder();
  // An Enter typed before raw mode began has been turned into a line feed.
  keys.on('data', (key) => on.key(key === '\n' ? '\r' : key)).on('paste', (text) => on.paste(text));
  const onData = (bytes: Buffer | string): void => {
    const text = decoder.write(bytes);
    if (text !== '') keys.process(text);
  };
  const onEnd = (): void => on.end();

  // The error listener stays, since leaving raw mode fails too on a terminal that has hung up.
  input.on('error', onEnd).on('end', onEnd).on('data', onData).setRawMode(true).resume();
  write(PASTE_MODE_ON);
  return () => {
    write(PASTE_MODE_OFF);
    keys.destroy();
    input.off('data', onData).off('end', onEnd).pause().setRawMode(false);
  };
}
