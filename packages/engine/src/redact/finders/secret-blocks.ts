import { isPlaceholder } from './secret-values.ts';
import { matchAt, type Span } from '../span.ts';
import { secrecyOf } from './secret-names.ts';

/** Something on a line that may open a block. Only such lines, and those in a block, are looked at. */
const OPENER = /-----(?:BEGIN|END) |: [|>][+-]?\n|name: "?\w*(?:PASS|PWD|SECRET|TOKEN|KEY)|\n(?<=[A-Za-z0-9+/]{64}\n)/g;
const PEM_EDGE = /-----(BEGIN|END) [A-Z0-9 ]{1,60}-----/g;
/** A body on the line of its BEGIN, with its newlines escaped or turned into spaces. */
const INLINE_BODY = /(?:[A-Za-z0-9+/=\\]+|[ \t]+(?=[A-Za-z0-9+/=]{16})|-Type: [\w,]+|-Info: [\w,-]+){0,4000}/y;
const PEM_HEADER = /(?:Proc-Type|DEK-Info|Version|Comment): .*$/;
const INDENTED_KEY = /^([ -]*)"?([\w.-]{1,80})"?: (.*)$/;

type Block = { form: 'pem'; column: number } | { form: 'scalar'; column: number } | { form: 'variable' };

/**
 * Secrets that span lines: PEM blocks, whole or cut off at either end, YAML block scalars, and Kubernetes'
 * `name:` and `value:` pairs. It remembers an open block from one piece of text to the next.
 */
export class SecretBlocks {
  #open: Block | undefined;

  find(text: string, spans: Span[]): void {
    let start = 0;
    while (start < text.length) {
      if (!this.#open) {
        OPENER.lastIndex = start;
        // A last line with no newline is always looked at.
        const at = OPENER.exec(text)?.index ?? text.length;
        start = at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1;
      }
      const newline = text.indexOf('\n', start);
      const end = newline === -1 ? text.length : newline;
      for (const span of this.#readLine(text.slice(start, end)))
        spans.push({ ...span, start: start + span.start, end: start + span.end });
      start = end + 1;
    }
  }

  #readLine(line: string): Span[] {
    const open = this.#open;
    if (open && line.trim() === '') return [];
    const inside = open && secretInBlock(open, line);
    if (inside) {
      if (open.form === 'variable') this.#open = undefined;
      return isPlaceholder(line.slice(inside.start, inside.end)) ? [] : [inside];
    }
    this.#open = undefined;
    if (line.includes('-----BEGIN ') || line.includes('-----END ')) return this.#readEdges(line);

    const [, indent = '', key = '', value = ''] = INDENTED_KEY.exec(line) ?? [];
    if (/^[|>][+-]?$/.test(value) && secrecyOf(key)) this.#open = { form: 'scalar', column: indent.length };
    if (key === 'name' && secrecyOf(value)) this.#open = { form: 'variable' };

    const body = lastRun(line);
    if (![64, 70].includes(body.end - body.start) || !isRandom(line.slice(body.start, body.end))) return [];
    this.#open = { form: 'pem', column: body.start };
    return [body];
  }

  #readEdges(line: string): Span[] {
    const spans: Span[] = [];
    let begun: RegExpExecArray | undefined;
    const cutOff = ({ index, 0: edge }: RegExpExecArray): Span => {
      const end = index + edge.length;
      return { start: index, end: end + matchAt(line, INLINE_BODY, end).length, kind: 'pem' };
    };
    for (const edge of line.matchAll(PEM_EDGE)) {
      if (edge[1] === 'END') {
        const start = begun?.index ?? runStart(line, edge.index, /[A-Za-z0-9+/=\\]/);
        spans.push({ start, end: edge.index + edge[0].length, kind: 'pem' });
      } else if (begun) spans.push(cutOff(begun));
      begun = edge[1] === 'BEGIN' ? edge : undefined;
    }
    if (!begun) return spans;
    this.#open = { form: 'pem', column: begun.index };
    return [...spans, cutOff(begun)];
  }
}

function secretInBlock(block: Block, line: string): Span | undefined {
  const rest = (start: number, kind: string): Span => ({ start, end: line.length, kind });
  if (block.form === 'variable') {
    const key = /^\s*value: +(?=\S)/.exec(line);
    return key ? rest(key[0].length, 'secret') : undefined;
  }
  const indent = line.length - line.trimStart().length;
  if (block.form === 'scalar') return indent > block.column ? rest(indent, 'secret') : undefined;

  if (line.includes('-----')) return undefined;
  const header = PEM_HEADER.exec(line);
  if (header) return rest(header.index, 'pem');
  const long = /[A-Za-z0-9+/]{40,}={0,2}/.exec(line);
  if (long) return rest(long.index, 'pem');
  // The last line is short. It stands alone, behind whatever prefix the log gives each line.
  const body = lastRun(line);
  const word = line.slice(body.start, body.end);
  const standsAlone = body.start === indent || Math.abs(body.start - block.column) <= 1;
  return standsAlone && word !== '' && !/^(?:[A-Z]?[a-z]{1,14}|[A-Z]{2,8})$/.test(word) ? body : undefined;
}

/** The base64 at the end of a line, before any closing punctuation. */
function lastRun(line: string): Span {
  const end = runStart(line, line.length, /[\s"',.…]/);
  return { start: runStart(line, end, /[A-Za-z0-9+/=]/), end, kind: 'pem' };
}

function runStart(line: string, end: number, character: RegExp): number {
  let start = end;
  while (start > 0 && character.test(line.charAt(start - 1))) start--;
  return start;
}

/** Random base64 is two fifths capitals and two fifths small letters. Hashes in hex and paths are not. */
function isRandom(word: string): boolean {
  return (
    [/[A-Z]/g, /[a-z]/g].every((letters) => (word.match(letters)?.length ?? 0) >= word.length / 6) &&
    /[\d+]/.test(word) &&
    !/[a-z]{4}\/[a-z]{3,}\//.test(word)
  );
}
