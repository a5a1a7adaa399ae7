import { unescape } from 'node:querystring';

/** An OSC 133 mark, or a line of the hook spool, which holds the same text. */
export interface Mark {
  /** A: a prompt starts. B: it ends. C: a command starts. D: it has ended. */
  kind: string;
  exitCode?: number;
  /** Only aic's own hooks know it. */
  nonce?: string;
  command?: string;
  /** Of a line such as `make || aic`, which is reported in two parts: before aic, and from aic on. */
  part?: string;
  /** Where the command started, and where the shell is now. */
  startFolder?: string;
  folder?: string;
  /** zsh has printed its end-of-line mark, and whatever follows that is the prompt's. */
  padded?: boolean;
  endedAt?: number;
  durationMs?: number;
}

/** Reads what follows `OSC 133;`. Options that it does not know are other tools', and are ignored. */
export function parseMark(body: string): Mark {
  const [kind = '', ...fields] = body.split(';');
  const options = new Map(
    fields.map((field) => {
      const equals = field.indexOf('=');
      return [field.slice(0, Math.max(equals, 0)), field.slice(equals + 1)];
    }),
  );
  const text = (name: string): string | undefined => {
    const value = options.get(name);
    return value === undefined ? undefined : unescape(value);
  };
  // The Rust tool's hooks send the command line in hex.
  const hex = options.get('cmd');
  return {
    kind,
    exitCode: wholeNumber(fields[0]),
    nonce: options.get('aic'),
    command: text('cmdline_url') ?? (hex === undefined ? undefined : Buffer.from(hex, 'hex').toString()),
    part: options.get('part'),
    startFolder: text('dir'),
    folder: text('pwd'),
    padded: options.has('padded'),
    endedAt: wholeNumber(options.get('at')),
    durationMs: wholeNumber(options.get('ms')),
  };
}

function wholeNumber(text: string | undefined): number | undefined {
  return /^\d{1,15}$/.test(text ?? '') ? Number(text) : undefined;
}
