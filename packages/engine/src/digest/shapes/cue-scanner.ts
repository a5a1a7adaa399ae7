const SYMBOLS = 256;
const FNV_PRIME = 0x01000193;
const UPPER_A = 0x41;
const LOWER_A = 0x61;
const ZERO = 0x30;
const BAR = 0x7c;

/** Folds case, and the rest of Unicode into 128 symbols. A false cue only costs trying a pattern. */
function symbolOf(code: number): number {
  if (code > 0x7f) return 0x80 | (code & 0x7f);
  return code >= UPPER_A && code < UPPER_A + 26 ? code + LOWER_A - UPPER_A : code;
}

/** What a character adds to an outline. Negative for punctuation. Words differ only by how they begin. */
function markOf(code: number): number {
  if (code >= LOWER_A && code < LOWER_A + 26) return LOWER_A;
  if (code >= UPPER_A && code < UPPER_A + 26) return UPPER_A;
  if (code >= ZERO && code < ZERO + 10) return Math.min(code, ZERO + 1);
  return -code;
}

/**
 * Finds every cue in a line in one pass, as an Aho-Corasick automaton. Its transitions are worked out on first use, so
 * a short output pays for only a few. A regular expression of this many alternatives is much slower.
 */
export class CueScanner {
  /** After `scan`, a hash of the line's cues, punctuation and kinds of word. Lines from one template share it. */
  outline = 0;
  /** Every cue, each between bars. Searching this costs less than indexing cues that most outputs never need. */
  private readonly all: string;
  private readonly lists: string[];
  private readonly states = [''];
  private readonly stateByPrefix = new Map([['', 0]]);
  private readonly listsByState: number[][] = [[]];
  /** By state and symbol: 0 if not yet known, else the next state plus one, negated if a cue ends there. */
  private readonly transitions: Int16Array;
  private readonly symbols = new Uint8Array(SYMBOLS).map((_, code) => symbolOf(code));
  private readonly marks = new Int8Array(0x80).map((_, code) => markOf(code));
  private readonly found: number[] = [];
  private foundCount = 0;

  /** Each list has `|` between its cues, and is known afterwards by its index. */
  constructor(lists: readonly string[]) {
    const fold = (character: string): string => String.fromCharCode(symbolOf(character.charCodeAt(0)));
    this.all = `|${lists.join('|\n|')}|`.replace(/[^\0-\x7f]/g, fold);
    this.lists = this.all.split('\n');
    this.transitions = new Int16Array(this.all.length * SYMBOLS);
  }

  /** Whether the text holds any cue. */
  scan(text: string): boolean {
    const { transitions, found, symbols, marks } = this;
    let count = 0;
    let state = 0;
    let outline = 0;
    let previous = -1;
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      const symbol = symbols[code > 0x7f ? 0x80 | (code & 0x7f) : code] ?? 0;
      const next = transitions[state * SYMBOLS + symbol] || this.learn(state, symbol);
      state = Math.abs(next) - 1;
      const mark = code > 0x7f ? LOWER_A : (marks[code] ?? 0);
      // Only the first character of a word counts: both marks are then positive.
      if ((mark | previous) < 0) outline = Math.imul(outline ^ mark, FNV_PRIME);
      previous = mark;
      if (next < 0) {
        found[count++] = state;
        outline = Math.imul(outline ^ (state << 8), FNV_PRIME);
      }
    }
    this.foundCount = count;
    // Thirty bits, so that it is a small integer wherever it is kept.
    this.outline = outline >> 2;
    return count > 0;
  }

  /** The indexes of the lists that hold a cue which the last scan found. */
  listsFound(): Set<number> {
    const lists = new Set<number>();
    for (const state of new Set(this.found.slice(0, this.foundCount)))
      for (const list of this.listsByState[state] ?? []) lists.add(list);
    return lists;
  }

  private learn(from: number, symbol: number): number {
    let prefix = symbol === BAR ? '' : (this.states[from] ?? '') + String.fromCharCode(symbol);
    while (prefix !== '' && !this.all.includes(`|${prefix}`)) prefix = prefix.slice(1);
    const state = this.stateByPrefix.get(prefix) ?? this.addState(prefix);
    const next = this.listsByState[state]?.length ? -(state + 1) : state + 1;
    this.transitions[from * SYMBOLS + symbol] = next;
    return next;
  }

  private addState(prefix: string): number {
    const holding: number[] = [];
    for (let start = 0; start < prefix.length; start++) {
      const cue = `|${prefix.slice(start)}|`;
      if (this.all.includes(cue)) this.lists.forEach((list, index) => list.includes(cue) && holding.push(index));
    }
    this.listsByState.push(holding);
    this.stateByPrefix.set(prefix, this.states.length);
    return this.states.push(prefix) - 1;
  }
}
