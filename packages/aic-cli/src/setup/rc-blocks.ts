import { AicError } from '@aic/plugin-sdk';
import { endOfSettings } from './leading-settings.ts';

export type BlockName = 'hooks' | 'hook-events';

export interface Block {
  name: BlockName;
  lines: readonly string[];
  /** Before whatever takes time or prints, or else at the end. */
  early: boolean;
}

/** A startup file's bytes in Latin-1, so that none changes; undefined where there is no file. */
export type RcText = string | undefined;

// What it takes to undo the block is written in it, since the file may be copied to other machines.
const ADDED_NEWLINE = '# aic also ended the line above this block.';
const MADE_FILE = '# aic also made this file.';
const MARKER = /^[ \t]*# (>>>|<<<) aic (hooks|hook-events) \1[ \t\r]*(?:\n|$(?![^]))/gm;

interface FoundBlock {
  name: BlockName;
  start: number;
  end: number;
  lines: string[];
}

/** Throws if the markers do not pair up, because it could then take the user's own lines for ours. */
export function findBlocks(file: string, text: RcText = ''): FoundBlock[] {
  const markers = [...text.matchAll(MARKER)];
  const blocks: FoundBlock[] = [];
  for (let open = markers.shift(); open; open = markers.shift()) {
    const close = markers.shift();
    if (open[1] !== '>>>' || close?.[1] !== '<<<' || close[2] !== open[2]) {
      const line = text.slice(0, open.index).split('\n').length;
      throw new AicError('init.broken-block', `${file}, line ${line}: this marker of aic's block lacks its partner.`, {
        hint: 'Remove what is left of the block, and try again.',
      });
    }
    const lines = text
      .slice(open.index + open[0].length, close.index)
      .split(/\r?\n/)
      .slice(0, -1);
    blocks.push({ name: open[2] as BlockName, start: open.index, end: close.index + close[0].length, lines });
  }
  return blocks;
}

/** The text as it was before any block was added, ours or the Rust tool's. */
export function withoutBlocks(file: string, text: RcText): RcText {
  let rest = text;
  for (const { start, end, lines } of findBlocks(file, text).reverse()) {
    const [before = '', after = ''] = [rest?.slice(0, start), rest?.slice(end)];
    rest = (after === '' && lines.includes(ADDED_NEWLINE) ? before.replace(/\n$/, '') : before) + after;
    if (rest === '' && lines.includes(MADE_FILE)) rest = undefined;
  }
  return rest;
}

/** The text with this block and no other. One that is already right stays where the user has it. */
export function withBlock(file: string, text: RcText, block: Block): string {
  const [found, other] = findBlocks(file, text);
  const foundLines = found?.lines.filter((line) => line !== ADDED_NEWLINE && line !== MADE_FILE);
  if (text !== undefined && !other && foundLines?.join('\n') === block.lines.join('\n')) return text;

  const original = withoutBlocks(file, text);
  const own = original ?? '';
  const at = block.early ? endOfSettings(own) : own.length;
  const lacksNewline = at > 0 && own[at - 1] !== '\n';
  const lines = [
    ...(lacksNewline ? [''] : []),
    `# >>> aic ${block.name} >>>`,
    ...block.lines,
    ...(lacksNewline ? [ADDED_NEWLINE] : []),
    ...(original === undefined ? [MADE_FILE] : []),
    `# <<< aic ${block.name} <<<`,
  ];
  return `${own.slice(0, at)}${lines.join('\n')}\n${own.slice(at)}`;
}
