import { parseMark, type Mark } from './marks.ts';

const ESC = 0x1b;
const MAX_MARK = 65_536;
const SEQUENCE = new RegExp(
  String.raw`\x1b(?:\]133;([^\x07\x1b\n]{0,${MAX_MARK}})(?:\x07|\x1b\\)|\[\?(?:\d{1,4};){0,8}(?:47|1047|1049)(?:;\d{1,4}){0,8}([hl])|c)`,
  'g',
);
const UNFINISHED = new RegExp(
  String.raw`\x1b(?:\](?:1(?:3(?:3(?:;[^\x07\x1b\n]{0,${MAX_MARK}}\x1b?)?)?)?)?|\[(?:\?[\d;]{0,90})?)?$`,
  'g',
);
const NOTHING = Buffer.alloc(0);

export interface OutputListener {
  /** What was printed on the normal screen, without marks. The bytes are only lent. */
  text(bytes: Buffer): void;
  mark(mark: Mark): void;
}

/** Splits a shell's output into marks and text, wherever the reads happen to end. */
export class OutputScanner {
  onAlternateScreen = false;
  /** The start of what may be a sequence. It has been relayed already: nothing waits on the scanner. */
  private unfinished = NOTHING;

  constructor(
    private readonly nonce: string,
    private readonly listener: OutputListener,
  ) {}

  /** Returns what to relay: the chunk, less the marks of our own hooks that lie wholly in it. */
  scan(chunk: Buffer): Buffer {
    const relayed = this.unfinished.length;
    const bytes = relayed > 0 ? Buffer.concat([this.unfinished, chunk]) : chunk;
    if (!bytes.includes(ESC)) {
      this.text(bytes);
      return chunk;
    }

    // In Latin-1 a character's index is its byte's.
    const source = bytes.toString('latin1');
    const shown: Buffer[] = [];
    let [scanned, shownFrom] = [0, relayed];
    for (const { 0: sequence, 1: body, 2: mode, index } of source.matchAll(SEQUENCE)) {
      this.text(bytes.subarray(scanned, index));
      scanned = index + sequence.length;
      if (body === undefined) {
        this.onAlternateScreen = mode === 'h';
      } else if (this.noteMark(Buffer.from(body, 'latin1').toString()) && index >= relayed) {
        shown.push(bytes.subarray(shownFrom, index));
        shownFrom = scanned;
      }
    }

    UNFINISHED.lastIndex = Math.max(scanned, source.lastIndexOf('\x1b', source.length - 2));
    const end = UNFINISHED.exec(source)?.index ?? bytes.length;
    this.text(bytes.subarray(scanned, end));
    this.unfinished = end === bytes.length ? NOTHING : Buffer.from(bytes.subarray(end));
    return shown.length === 0 ? chunk : Buffer.concat([...shown, bytes.subarray(shownFrom)]);
  }

  private text(bytes: Buffer): void {
    if (bytes.length > 0 && !this.onAlternateScreen) this.listener.text(bytes);
  }

  /** Returns whether the mark is our own. */
  private noteMark(body: string): boolean {
    const mark = parseMark(body);
    const ours = mark.nonce === this.nonce;
    // A full-screen program that was killed never switched back.
    if (ours) this.onAlternateScreen = false;
    this.listener.mark(mark);
    return ours;
  }
}
